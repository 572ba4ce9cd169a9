import { useState } from "preact/hooks";

import { has } from "../address/statement";
import { nextSeed, problem, seed } from "../address/store";
import type { Answer, Statement } from "../library/protocol";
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
          <Another tour={answer.tour} isCurrent={job.status === "done"} />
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

/** A new seed may give the same tour, which would look as if nothing had happened. */
function Another({ tour, isCurrent }: { tour: string[]; isCurrent: boolean }) {
  const [before, setBefore] = useState<{ problem: Statement; seed: number; tour: string[] }>();
  const isNextSearch = isCurrent && before?.problem === problem.value && before.seed + 1 === seed.value;
  const isRepeated = isNextSearch && isSameTour(before.tour, tour, has(problem.value, "closed"));
  const lookAgain = () => {
    setBefore({ problem: problem.value, seed: seed.value, tour });
    nextSeed();
  };
  return (
    <>
      {isRepeated && <p>This search found the same tour. A count shows whether it is the only one.</p>}
      <button onClick={lookAgain}>Look for another</button>
    </>
  );
}

/** A tour is the same backwards, and a closed one from any cell. */
function isSameTour(one: string[], other: string[], isClosed: boolean): boolean {
  if (one.length !== other.length) return false;
  const first = other.indexOf(one[0] ?? "");
  const at = (step: number) => (isClosed ? other.at(step % other.length) : other[step]);
  return [1, -1].some((direction) => one.every((cell, step) => cell === at(first + direction * step)));
}
