import { useEffect, useLayoutEffect } from "preact/hooks";

import { act } from "../address/changes";
import { travel, withGame } from "../address/modes";
import { only } from "../address/statement";
import { changeSettings, go, randomSeed, setting, settings } from "../address/store";
import { asSentence } from "../library/failure";
import type { Statement } from "../library/protocol";
import { type Job, useJob } from "../library/useJob";
import { ProblemForm } from "../problem/ProblemForm";
import { Outcome } from "../ui/Outcome";
import { Progress } from "../ui/Progress";
import { Button, Link } from "../ui/actions";
import { download } from "../ui/download";
import { type Choices, Segments } from "../ui/fields";
import { plural } from "../ui/words";
import { DesignForm } from "./DesignForm";
import { Pages } from "./Pages";
import { type Sheet, fulfil, orderOf } from "./order";

const PARTS: Choices = [
  ["", "Puzzles and key"],
  ["no", "Puzzles"],
  ["only", "Key only"],
];

const otherPuzzles = (how: "push" | "replace") => changeSettings({ seed: String(randomSeed()), replace: "" }, how);

/** Makes puzzles after every change. */
export function SetPuzzles() {
  // An address with no seed gets a new one, so each visit has other puzzles, and a reload the same.
  const hasSeed = setting("seed") !== undefined;
  useLayoutEffect(() => {
    if (!hasSeed) otherPuzzles("replace");
  }, [hasSeed]);

  const order = orderOf();
  const job = useJob((signal) => fulfil(order, signal), [JSON.stringify(order)]);
  const made = job.status === "starting" ? job.latest : job.value;
  const part = setting("key") ?? "";

  const printSheets = () => job.whenDone(() => print());
  useEffect(() => {
    // The browser's own shortcut would not wait for a heading that is still in its field.
    const onKeyDown = (event: KeyboardEvent) => {
      if (!(event.ctrlKey || event.metaKey) || event.key !== "p") return;
      event.preventDefault();
      if (event.target instanceof HTMLElement) event.target.blur();
      void act(printSheets);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  return (
    <main class="workspace set">
      <div class="heading">
        <h1>Set puzzles</h1>
        <p>Each is proved to have exactly one solution. For any outline, place holes in Explore first.</p>
      </div>
      <section class="verdict" role="status" aria-label="Puzzles made" aria-busy={job.status === "starting"}>
        <Progress job={job} activity="Making puzzles" />
        {made && (
          <Outcome tone="yes" title={plural(made.puzzles.length, `${made.difficulty} puzzle`)}>
            {made.shortfall && <p>{asSentence(made.shortfall)}</p>}
            <Segments label="What to print" choices={PARTS} value={part} onChange={(key) => changeSettings({ key })} />
            <div class="row">
              <Button class="primary" onClick={printSheets}>
                Print
              </Button>
              <Button onClick={() => otherPuzzles("push")}>Make others</Button>
            </div>
          </Outcome>
        )}
      </section>
      <div class={`stage sheets ${made?.paper.toLowerCase() ?? ""}`}>
        {!made && <div class="sheet empty" />}
        {made && part !== "only" && <Pages worksheet={made.sheet} name="puzzles" />}
        {made && part !== "no" && <Pages worksheet={made.key} name="key" />}
      </div>
      <div class="side">
        <DesignForm />
        <ProblemForm />
        {job.latest && (
          <section class="panel" aria-labelledby="uses">
            <h2 id="uses">Play, replace or save</h2>
            <EachPuzzle job={job} />
            <div class="row">
              <Button onClick={() => job.whenDone(({ sheet }) => download("puzzles.svg", sheet))}>
                Puzzles as SVG
              </Button>
              <Button onClick={() => job.whenDone(({ key }) => download("key.svg", key))}>Key as SVG</Button>
            </div>
          </section>
        )}
      </div>
    </main>
  );
}

function EachPuzzle({ job }: { job: Job<Sheet> }) {
  const puzzles = job.latest?.puzzles ?? [];
  const gameOf = (problem: Statement) =>
    withGame({ mode: "play", problem, settings: only(settings.value, "difficulty") });
  // What was just typed may have ordered other puzzles.
  const play = (index: number) => job.whenDone((sheet) => sheet.puzzles[index] && travel(gameOf(sheet.puzzles[index])));
  const replace = (number: number) => go({ settings: [...settings.value, ["replace", String(number)]] }, "push");
  return (
    <>
      <div class="row chips">
        <span>Play</span>
        {puzzles.map((problem, index) => (
          <Link
            key={index}
            class="button"
            label={`Play puzzle ${index + 1}`}
            to={() => gameOf(problem)}
            onFollow={() => play(index)}
          >
            {index + 1}
          </Link>
        ))}
      </div>
      <div class="row chips">
        <span>Replace</span>
        {puzzles.map((_, index) => (
          <Button key={index} label={`Replace puzzle ${index + 1}`} onClick={() => replace(index + 1)}>
            {index + 1}
          </Button>
        ))}
      </div>
    </>
  );
}
