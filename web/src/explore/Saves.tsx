import { useLayoutEffect, useState } from "preact/hooks";

import { ask } from "../library/ask";
import type { Answer, Requests } from "../library/protocol";
import { useJob } from "../library/useJob";
import { Progress } from "../ui/Progress";
import { download } from "../ui/download";

interface Props {
  drawing: Requests["draw"];
  answer: Answer | undefined;
}

interface Order {
  name: string;
  write: (signal: AbortSignal) => Promise<string> | string;
}

/** The picture, the answer and the CNF as files, and the tour as text. */
export function Saves({ drawing, answer }: Props) {
  const [order, setOrder] = useState<Order>();
  const [isListed, setListed] = useState(false);
  useLayoutEffect(() => setOrder(undefined), [drawing.problem]);
  const job = useJob(
    order &&
      (async (signal) => {
        const text = await order.write(signal);
        if (!signal.aborted) download(order.name, text);
      }),
    [order],
  );
  const picture = async (signal: AbortSignal) =>
    answer?.status === "impossible" ? answer.file : (await ask("draw", { ...drawing, purpose: "file" }, signal)).svg;
  const cnf = (encoding: "step" | "edge") => () =>
    setOrder({
      name: `knightsat-${encoding}.cnf`,
      write: (signal) => ask("encode", { problem: drawing.problem, encoding }, signal),
    });
  return (
    <section class="panel" aria-labelledby="saves">
      <h2 id="saves">Save</h2>
      <div class="row">
        <button onClick={() => setOrder({ name: "knightsat.svg", write: picture })}>SVG</button>
        <button
          disabled={!answer}
          onClick={() => answer && setOrder({ name: "knightsat.json", write: () => answer.json })}
        >
          JSON
        </button>
        <button onClick={cnf("step")}>Step CNF</button>
        <button onClick={cnf("edge")}>Edge CNF</button>
      </div>
      <div role="status" aria-label="Saving">
        <Progress job={job} activity="Writing" />
      </div>
      {answer?.status === "found" && (
        <details open={isListed} onToggle={(event) => setListed(event.currentTarget.open)}>
          <summary>The tour as text</summary>
          {isListed && <textarea aria-label="The cells in order" readOnly rows={4} value={answer.tour.join(" ")} />}
        </details>
      )}
    </section>
  );
}
