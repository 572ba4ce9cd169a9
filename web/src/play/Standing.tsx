import type { ComponentChildren } from "preact";

import { asSentence } from "../library/failure";
import type { Position } from "../library/protocol";
import type { Job } from "../library/useJob";
import { Outcome } from "../ui/Outcome";
import { Progress } from "../ui/Progress";
import { grouped, listed } from "../ui/words";
import type { Game } from "./game";
import { NumberGame } from "./numberGame";

/** More cells than this are not worth reading out. */
const MOST_NAMED_CHOICES = 8;

/** How the game stands, and what to do next. The children are what to do once it is solved. */
export function Standing({ game, job, children }: { game: Game; job: Job<Position>; children: ComponentChildren }) {
  const { cells, hasOptionalCells } = game.description;
  const position = job.latest;
  const faults = position?.numbers.filter(({ fault }) => fault) ?? [];
  const fault = (faults.find(({ cell }) => cell === game.cursor.value) ?? faults[0])?.fault;
  return (
    <section class="verdict" role="status" aria-label="Game" aria-busy={job.status === "starting"}>
      <Progress job={job} activity="Placing" />
      {position && job.status !== "slow" && !position.isSolved && position.fault === null && (
        <div class="outcome">
          <h2>
            {`${grouped(position.numbers.length)} of ${hasOptionalCells ? "at most " : ""}${grouped(cells)}`}
            {!hasOptionalCells && (
              <progress aria-label="Cells with a number" value={position.numbers.length} max={cells} />
            )}
          </h2>
          <div class="body">
            <p>{game instanceof NumberGame ? numberPrompt(game, position) : pathPrompt(game, position)}</p>
            {fault && <p class="fault">{asSentence(fault)}</p>}
          </div>
        </div>
      )}
      {position?.isSolved && (
        <Outcome tone="yes" title="Solved!">
          <p>
            {position.numbers.length < cells
              ? "Every rule holds."
              : "Every cell is visited once, and every rule holds."}
          </p>
          {children}
        </Outcome>
      )}
      {position?.fault && (
        <Outcome tone="no" title="Not quite">
          <p>{asSentence(fault ?? position.fault)}</p>
        </Outcome>
      )}
    </section>
  );
}

function numberPrompt({ next, anchor, isPencilling }: NumberGame, { choices }: Position): string {
  if (isPencilling.value)
    return "Pick a cell, and type what might go there, with Space or a tap between two numbers. Type one again to remove it.";
  if (next.value === undefined) return "Pick a cell and type its number. Or pick a number, and count on from it.";
  if (choices?.length === 0)
    return `No free cell fits ${next.value} after ${anchor.value ?? ""}. Erase or undo something.`;
  return `Pick a cell with a dot for ${next.value}. Or pick any cell, and type its number.`;
}

function pathPrompt({ kind }: Game, { choices }: Position): string {
  if (!choices) return "Pick any cell to start from.";
  if (choices.length === 0) return "No move is left. Undo, or pick an earlier cell and press “Go back here”.";
  if (kind === "line") return `Draw on from the end of the line, to ${listed(choices, "disjunction")}.`;
  return choices.length > MOST_NAMED_CHOICES
    ? "Move to a cell with a dot."
    : `Move to ${listed(choices, "disjunction")}.`;
}
