import { attempt } from "../address/changes";
import { Button } from "../ui/actions";
import { Segments } from "../ui/fields";
import type { Game } from "./game";
import { Gesture, canRedo, canUndo, entries, notes, redo, undo } from "./history";
import { NumberGame } from "./numberGame";
import { PathGame } from "./pathGame";

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0];

/** Undo and its kin. */
export function Controls({ game }: { game: Game }) {
  const written = [...entries.value, ...notes.value];
  const [cell, number] = [game.cursor.value ?? "", game.numberAt(game.cursor.value) ?? Infinity];
  return (
    <div class="tools row">
      <Button disabled={!canUndo.value} onClick={undo}>
        Undo
      </Button>
      <Button disabled={!canRedo.value} onClick={redo}>
        Redo
      </Button>
      {game instanceof PathGame ? (
        <Button disabled={entries.value.every(([, own]) => own <= number)} onClick={() => game.goBackTo(number)}>
          Go back here
        </Button>
      ) : (
        <Button disabled={written.every(([own]) => own !== cell)} onClick={() => game.erase(cell)}>
          Erase
        </Button>
      )}
      <Button
        class="last"
        disabled={written.length === 0}
        onClick={() => new Gesture().write({ entries: [], notes: [] })}
      >
        Start over
      </Button>
    </div>
  );
}

/** For a device with no keyboard. A key leaves the focus on the board, so that one with a keyboard can go on typing. */
export function Keypad({ game }: { game: NumberGame }) {
  const cell = game.cursor.value;
  return (
    <div class="tools typing" onMouseDown={(event) => event.preventDefault()}>
      <div class="keypad" role="group" aria-label="Digits">
        {DIGITS.map((digit) => (
          <Button
            key={digit}
            disabled={cell === undefined}
            onClick={({ timeStamp }) => cell !== undefined && game.type(digit, cell, timeStamp)}
          >
            {digit}
          </Button>
        ))}
      </div>
      <div class="row">
        <Button isPressed={game.isPencilling.value} onClick={() => game.togglePencil()}>
          Pencil marks
        </Button>
        <div class="last">
          <Segments
            label="Clicks and strokes"
            choices={[
              ["1", "Count up"],
              ["-1", "Count down"],
            ]}
            value={String(game.direction.value)}
            onChange={(way) => attempt(() => game.turn(way === "1" ? 1 : -1))}
          />
        </div>
      </div>
    </div>
  );
}
