import { useState } from "preact/hooks";

import { has } from "../address/statement";
import { ask } from "../library/ask";
import type { Statement } from "../library/protocol";
import { useJob } from "../library/useJob";
import { Progress } from "../ui/Progress";
import { Checkbox } from "../ui/fields";
import { plural } from "../ui/words";

/** Counts only when asked, since a count can take far longer than a tour. */
export function Counter({ problem }: { problem: Statement }) {
  const [asked, setAsked] = useState<Statement>();
  const [isTicked, setTicked] = useState(false);
  // The library knows the symmetries of boards only.
  const isBoard = !has(problem, "graph");
  const upToSymmetry = isBoard && isTicked;
  const job = useJob(asked === problem ? (signal) => ask("count", { problem, upToSymmetry }, signal) : undefined, [
    problem,
    upToSymmetry,
  ]);
  return (
    <section class="panel" aria-labelledby="counter">
      <h2 id="counter">How many?</h2>
      <div class="columns">
        <button onClick={() => (asked === problem ? job.restart() : setAsked(problem))}>Count the tours</button>
        {isBoard && <Checkbox label="Up to symmetry" value={isTicked} onChange={setTicked} />}
      </div>
      <div role="status" aria-label="Count">
        <Progress job={job} activity="Counting" />
        {job.status === "slow" && (
          <p class="muted">A knight's board 6 cells wide takes moments, and one 8 wide takes a minute or more.</p>
        )}
        {job.value && (
          <>
            <p class="total">
              {upToSymmetry ? plural(job.value.count, "class", "classes") : plural(job.value.count, "tour")}
            </p>
            <p class="muted">
              Engine: <code>{job.value.engine}</code>. A tour and its reverse count once, if both obey the rules.
            </p>
          </>
        )}
      </div>
    </section>
  );
}
