import { linkTo } from "../address/address";
import { valueOf } from "../address/statement";
import { changeSettings, nextSeed, settings } from "../address/store";
import { ask } from "../library/ask";
import { asSentence } from "../library/failure";
import { useJob } from "../library/useJob";
import { ProblemForm } from "../problem/ProblemForm";
import { Outcome } from "../ui/Outcome";
import { Progress } from "../ui/Progress";
import { download } from "../ui/download";
import { Checkbox } from "../ui/fields";
import { plural } from "../ui/words";
import { DesignForm } from "./DesignForm";
import { Pages } from "./Pages";
import { blankProblem, designOf } from "./design";

/** Makes puzzles after every change. The same address always gives the same ones. */
export function SetPuzzles() {
  const [problem, design] = [blankProblem.value, designOf()];
  const job = useJob(
    async (signal) => ({ design, ...(await ask("generate", { problem, ...design }, signal)) }),
    [problem, JSON.stringify(design)],
  );
  const made = job.status === "starting" ? job.latest : job.value;
  const hasKey = valueOf(settings.value, "key") !== "no";

  return (
    <main class="workspace set">
      <div class="heading">
        <h1>Set puzzles</h1>
        <p>Each is proved to have exactly one solution. For any outline, place holes in Explore first.</p>
      </div>
      <section class="verdict" role="status" aria-label="Puzzles made" aria-busy={job.status === "starting"}>
        <Progress job={job} activity="Making puzzles" />
        {made && (
          <Outcome tone="yes" title={plural(made.puzzles.length, `${made.design.difficulty} puzzle`)}>
            {made.shortfall !== null && <p>{asSentence(made.shortfall)}</p>}
            <div class="row">
              <button class="primary" onClick={() => print()}>
                Print
              </button>
              <button onClick={nextSeed}>Make others</button>
              <Checkbox
                label="With the key"
                value={hasKey}
                onChange={(isWanted) => changeSettings({ key: isWanted ? "" : "no" })}
              />
            </div>
          </Outcome>
        )}
      </section>
      <div class={`stage sheets ${made?.design.paper.toLowerCase() ?? ""}`}>
        {made ? <Pages worksheet={made.sheet} name="puzzles" /> : <div class="sheet empty" />}
        {made && hasKey && <Pages worksheet={made.key} name="key" />}
      </div>
      <div class="side">
        <DesignForm design={design} />
        <ProblemForm />
        {made && (
          <section class="panel" aria-labelledby="uses">
            <h2 id="uses">Play or save</h2>
            <div class="row chips">
              {made.puzzles.map((puzzle, index) => (
                <a key={index} class="button" href={linkTo("play", puzzle)} aria-label={`Play puzzle ${index + 1}`}>
                  {index + 1}
                </a>
              ))}
            </div>
            <div class="row">
              <button onClick={() => download("puzzles.svg", made.sheet)}>Puzzles as SVG</button>
              <button onClick={() => download("key.svg", made.key)}>Key as SVG</button>
            </div>
          </section>
        )}
      </div>
    </main>
  );
}
