import { has } from "../address/statement";
import { nextSeed, problem } from "../address/store";
import type { Answer } from "../library/protocol";
import type { Job } from "../library/useJob";
import { Evidence } from "../ui/Evidence";
import { Outcome } from "../ui/Outcome";
import { Progress } from "../ui/Progress";
import { plural } from "../ui/words";

/** Whether there is a tour. The verdict before stays for a moment, as its picture does. */
export function Verdict({ job }: { job: Job<Answer> }) {
  const answer = job.status === "starting" ? job.latest : job.value;
  const nouns = has(problem.value, "graph") ? (["vertex", "vertices"] as const) : (["cell", "cells"] as const);
  return (
    <section class="verdict" role="status" aria-label="Answer" aria-busy={job.status === "starting"}>
      <Progress job={job} activity="Searching" />
      {answer?.status === "found" && (
        <Outcome tone="yes" title={`A tour of ${plural(answer.tour.length, nouns[0], nouns[1])}`}>
          <Evidence answer={answer} />
          <button onClick={nextSeed}>Look for another</button>
        </Outcome>
      )}
      {answer?.status === "impossible" && (
        <Outcome tone="no" title="No tour exists">
          <Evidence answer={answer} />
        </Outcome>
      )}
    </section>
  );
}
