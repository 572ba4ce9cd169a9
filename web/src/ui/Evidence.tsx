import type { Answer } from "../library/protocol";

/** The reason if there is no tour, who gave the answer, and what vouches for it. */
export function Evidence({ answer }: { answer: Answer }) {
  const isChecked = answer.status === "found" || answer.isChecked;
  const support = isChecked
    ? `Passed the checker${answer.isCrossChecked ? ", and a second engine agrees" : ""}.`
    : answer.isCrossChecked
      ? "A second engine agrees."
      : "This is the word of a finished search.";
  return (
    <>
      {answer.status === "impossible" && <p>{answer.reason}</p>}
      {answer.status === "impossible" && answer.legend !== null && <p>{answer.legend}</p>}
      <p class="muted">
        Engine: <code>{answer.engine}</code>. {support}
      </p>
    </>
  );
}
