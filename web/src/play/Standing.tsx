import { asSentence } from "../library/failure";
import type { Position } from "../library/protocol";
import type { Job } from "../library/useJob";
import { Outcome } from "../ui/Outcome";
import { Progress } from "../ui/Progress";
import { grouped } from "../ui/words";
import type { Game } from "./game";

/** More cells than this are not worth reading out. */
const MOST_NAMED_CHOICES = 8;

/** How the game stands, and what to do next. */
export function Standing({ game, job }: { game: Game; job: Job<Position> }) {
  const { cells, hasOptionalCells } = game.description;
  const position = job.latest;
  return (
    <section class="verdict" role="status" aria-label="Game" aria-busy={job.status === "starting"}>
      <Progress job={job} activity="Placing" />
      {position && !position.isSolved && position.fault === null && (
        <div class="outcome">
          <h2>{`${grouped(position.numbers.length)} of ${hasOptionalCells ? "at most " : ""}${grouped(cells)}`}</h2>
          {!hasOptionalCells && (
            <progress aria-label="Cells with a number" value={position.numbers.length} max={cells} />
          )}
          <p>{prompt(game, position)}</p>
        </div>
      )}
      {position?.isSolved && (
        <Outcome tone="yes" title="Solved!">
          <p>
            {position.numbers.length < cells ? "Every rule holds" : "Every cell is visited once"}, and the checker
            accepts the tour.
          </p>
        </Outcome>
      )}
      {position?.fault && (
        <Outcome tone="no" title="Not quite">
          <p>{asSentence(position.fault)}</p>
        </Outcome>
      )}
    </section>
  );
}

function prompt({ isPuzzle, next }: Game, { choices }: Position): string {
  const number = next.value ?? "";
  if (isPuzzle && choices?.length === 0) return `No free cell fits ${number}. Erase or undo something.`;
  if (isPuzzle) return `Pick the cell for ${number}, or a number to go on from. Pick that again to count down.`;
  if (!choices) return "Pick any cell to start from.";
  if (choices.length === 0) return "No move is left. Undo, or pick an earlier cell to go back to it.";
  return choices.length > MOST_NAMED_CHOICES ? "Move to a cell with a dot." : `Move to ${either(choices)}.`;
}

function either(names: string[]): string {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);
}
