import type { Answer } from "../library/protocol";

/** Who gave an answer, and what vouches for it. */
export function Evidence({ answer }: { answer: Answer }) {
  const isChecked = answer.status === "found" || answer.isDrawable;
  const support = isChecked
    ? `Passed the checker${answer.isCrossChecked ? ", and a second engine agrees" : ""}.`
    : answer.isCrossChecked
      ? "A second engine agrees."
      : "This is the word of a finished search.";
  return (
    <p class="muted">
      Engine: <code>{answer.engine}</code>. {support}
    </p>
  );
}
