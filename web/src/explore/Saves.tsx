import { useState } from "preact/hooks";

import { problem } from "../address/store";
import { ask } from "../library/ask";
import type { Requests } from "../library/protocol";
import { type Job, useJob } from "../library/useJob";
import { Disclosure } from "../ui/Disclosure";
import { Progress } from "../ui/Progress";
import { Button } from "../ui/actions";
import { download } from "../ui/download";
import type { Finding } from "./question";

interface Props {
  search: Job<Finding>;
  /** The request for the picture of a finding that has none of its own. */
  drawingOf: (finding: Finding) => Requests["draw"];
  tour: string[] | undefined;
}

type Writer = (signal: AbortSignal) => Promise<string> | string;

/** The picture, the answer and the CNF as files, and the tour as text. */
export function Saves({ search, drawingOf, tour }: Props) {
  const [order, setOrder] = useState<{ name: string; write: Writer }>();
  const job = useJob(
    order &&
      (async (signal) => {
        const text = await order.write(signal);
        if (!signal.aborted) download(order.name, text);
      }),
    [order],
  );

  const saving = (name: string, writerOf: (finding: Finding) => Writer) => () =>
    search.whenDone((finding) => setOrder({ name, write: writerOf(finding) }));
  const picture = saving("knightsat.svg", (finding) => async (signal) => {
    const { answer, total, explanation } = finding;
    const own = answer?.status === "impossible" ? answer.file : (total ?? explanation)?.file;
    return own && !finding.isSecret ? own : (await ask("draw", { ...drawingOf(finding), purpose: "file" }, signal)).svg;
  });
  const json = saving(
    "knightsat.json",
    ({ answer, total, explanation }) =>
      () =>
        (answer ?? total ?? explanation)?.json ?? "",
  );
  const cnf = (encoding: "step" | "edge") => () => {
    const request = { problem: problem.value, encoding };
    setOrder({ name: `knightsat-${encoding}.cnf`, write: (signal) => ask("encode", request, signal) });
  };

  const hasNoAnswer = search.status === "stopped" || search.status === "failed";
  return (
    <section class="panel" aria-labelledby="saves">
      <div class="row">
        <h2 id="saves">Save</h2>
        <Button class="last" disabled={hasNoAnswer} onClick={picture}>
          SVG
        </Button>
        <Button disabled={hasNoAnswer || search.latest?.isSecret} onClick={json}>
          JSON
        </Button>
      </div>
      <Disclosure summary="As text, or for a SAT solver">
        {tour && <textarea aria-label="The cells in order" readOnly rows={4} value={tour.join(" ")} />}
        <div class="row">
          <Button onClick={cnf("step")}>Step CNF</Button>
          <Button onClick={cnf("edge")}>Edge CNF</Button>
        </div>
      </Disclosure>
      <div role="status" aria-label="Saving">
        <Progress job={job} activity="Writing" />
      </div>
    </section>
  );
}
