import { has, valuesOf } from "../address/statement";
import { changeSettings, problem as stated, setting } from "../address/store";
import { Board } from "../board/Board";
import { Frame } from "../board/marks";
import type { Description, Statement } from "../library/protocol";
import { useJob } from "../library/useJob";
import { ProblemForm } from "../problem/ProblemForm";
import { isAt } from "../problem/marks";
import { hasSecret, pieceOf } from "../problem/traits";
import { Heading } from "../ui/Heading";
import { Progress } from "../ui/Progress";
import { Button } from "../ui/actions";
import { Segments } from "../ui/fields";
import { typeset } from "../ui/words";
import { Counted } from "./Counted";
import { QuestionForm } from "./QuestionForm";
import { Saves } from "./Saves";
import { Secret, Verdict } from "./Verdict";
import { find, keptSecret, questionOf, tourOf } from "./question";
import { useExplained } from "./useExplained";
import { usePicture } from "./usePicture";
import { MOST_PLAYED_CELLS, usePlayback } from "./usePlayback";
import { useTools } from "./useTools";

const ACTIVITIES = { tour: "Searching", best: "Searching", count: "Counting", explain: "Explaining" };

/** Answers the question again after every change. */
export function Explore({ description }: { description: Description }) {
  const [problem, question] = [stated.value, questionOf()];
  const isHidden = setting("solution") === "hidden" && hasSecret(problem);
  const search = useJob(
    (signal) => find(problem, question, signal).then((found) => (isHidden ? keptSecret(found) : found)),
    [problem, JSON.stringify(question), isHidden],
  );
  // The finding before stays for a moment, as its picture does.
  const finding = search.status === "starting" ? search.latest : search.value;
  const { job: drawn, drawingOf, style, hasStyles } = usePicture(problem, description, search);

  const tour = tourOf(search.value);
  const tools = useTools(description.cells);
  const playback = usePlayback(problem, description, tour, (use) => search.whenDone((found) => use(tourOf(found))));
  const explained = useExplained(finding?.problem ?? problem, description, finding?.explanation);
  const picture = playback.scene?.picture ?? drawn.latest;
  const isWatchable = tourOf(finding) !== undefined && description.cells <= MOST_PLAYED_CELLS;

  // One waypoint is no rule yet, so the library does not draw it.
  const waypoints = valuesOf(problem, "via");
  const describe = (cell: string) => {
    const marks = problem.filter((mark) => isAt(mark, cell)).map(([option]) => option);
    const step = tour && tour.indexOf(cell) + 1;
    return [step ? `step ${step}` : tour ? "not visited" : "cell", ...marks].join(", ");
  };

  const [title, definition] = introduction(problem, description);
  return (
    <main class="workspace">
      <Heading title={title}>
        <p>
          {definition}{" "}
          <Button class={isWatchable ? "inline" : "inline absent"} onClick={() => playback.watch()}>
            Watch one
          </Button>
        </p>
      </Heading>
      <QuestionForm question={question} />
      <section class="verdict" role="status" aria-label="Answer" aria-busy={search.status === "starting"}>
        <Progress job={search} activity={ACTIVITIES[question.kind]}>
          {question.kind === "count" && "A knight's board 6 cells wide takes moments, and one 8 wide a minute or more."}
        </Progress>
        {finding?.answer && <Verdict finding={finding} />}
        {finding?.isSecret && !finding.explanation && <Secret />}
        {finding?.total && finding.question.kind === "count" && (
          <Counted total={finding.total} question={finding.question} />
        )}
        {explained?.words}
      </section>
      <div class="stage">
        {picture ? (
          <Board picture={picture} isBusy={drawn.status !== "done"} describe={describe} {...tools.keys}>
            {playback.scene?.marks}
            {explained?.marks(picture)}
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
          {explained?.controls}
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
        {tools.bar}
      </div>
      <div class="side">
        <ProblemForm summary={typeset(description.summary)} />
        <Saves search={search} drawingOf={drawingOf} tour={tour} />
      </div>
    </main>
  );
}

/** A title, and what a tour is in one sentence. */
function introduction(problem: Statement, { hasOptionalCells }: Description): [string, string] {
  const [place, way] = has(problem, "graph") ? ["vertex", "along the edges"] : ["cell", "by the moves of its piece"];
  if (hasOptionalCells) return [`No ${place} twice`, `This tour goes ${way}, and may leave the dashed ones out.`];
  if (pieceOf(problem) !== "knight")
    return [`Every ${place} once`, `A tour visits every ${place} exactly once, ${way}.`];
  return ["A knight's tour", "In a knight's tour, a chess knight visits every square of the board exactly once."];
}
