import { valueOf, valuesOf } from "../address/statement";
import { changeSettings, problem as stated, seed, settings } from "../address/store";
import { Board } from "../board/Board";
import { Frame } from "../board/marks";
import { ask } from "../library/ask";
import type { Description } from "../library/protocol";
import { useJob } from "../library/useJob";
import { ProblemForm } from "../problem/ProblemForm";
import { isAt } from "../problem/marks";
import { pieceOf } from "../problem/traits";
import { Heading } from "../ui/Heading";
import { Progress } from "../ui/Progress";
import { Segments } from "../ui/fields";
import { typeset } from "../ui/words";
import { Counter } from "./Counter";
import { Saves } from "./Saves";
import { Verdict } from "./Verdict";
import { usePlayback } from "./usePlayback";
import { useTools } from "./useTools";

/** A larger tour is always a line. */
const MOST_NUMBERED_CELLS = 2000;

/** Solves the problem after every change. */
export function Explore({ description }: { description: Description }) {
  const problem = stated.value;
  const hasStyles = description.cells <= MOST_NUMBERED_CELLS;
  const style = (["line", "numbers"] as const).find((name) => hasStyles && name === valueOf(settings.value, "style"));

  const search = useJob((signal) => ask("solve", { problem, seed: seed.value }, signal), [problem, seed.value]);
  const tour = search.value?.status === "found" ? search.value.tour : undefined;
  const drawing = { problem, answer: tour && search.value?.json, style };
  const reason = search.value?.status === "impossible" ? search.value.picture : undefined;
  // The blank board is drawn only if the answer keeps the user waiting.
  const drawn = useJob(
    search.status === "starting" ? undefined : async (signal) => reason ?? ask("draw", drawing, signal),
    [problem, search.value, style],
  );
  const tools = useTools(description.cells);
  const playback = usePlayback(problem, tour);
  const picture = playback.scene?.picture ?? drawn.latest;

  // One waypoint is no rule yet, so the library does not draw it.
  const waypoints = valuesOf(problem, "via");

  const otherTitle = description.hasOptionalCells ? "No cell twice" : "Every cell once";

  const describe = (cell: string) => {
    const marks = problem.filter((mark) => isAt(mark, cell)).map(([option]) => option);
    const step = tour && tour.indexOf(cell) + 1;
    return [step ? `step ${step}` : tour ? "not visited" : "cell", ...marks].join(", ");
  };

  return (
    <main class="workspace">
      <Heading title={pieceOf(problem) === "knight" ? "A knight's tour" : otherTitle}>
        {typeset(description.summary)}
      </Heading>
      <Verdict job={search} />
      <div class="stage">
        {tools.bar}
        {picture ? (
          <Board picture={picture} isBusy={drawn.status !== "done"} describe={describe} {...tools.keys}>
            {playback.scene?.marks}
            <Frame picture={picture} cell={waypoints.length === 1 ? waypoints[0] : undefined} kind="selected" />
            <Frame picture={picture} cell={tools.pending} kind="selected" />
          </Board>
        ) : (
          <div class="board-frame empty">
            <Progress job={drawn} activity="Drawing" />
          </div>
        )}
        <div class="row below">
          {playback.controls}
          {tour && hasStyles && (
            <Segments
              label="Style"
              choices={[
                ["", "Both"],
                ["line", "Line"],
                ["numbers", "Numbers"],
              ]}
              value={style ?? ""}
              onChange={(name) => changeSettings({ style: name })}
            />
          )}
        </div>
      </div>
      <div class="side">
        <ProblemForm />
        <Counter problem={problem} />
        <Saves drawing={drawing} answer={search.value} />
      </div>
    </main>
  );
}
