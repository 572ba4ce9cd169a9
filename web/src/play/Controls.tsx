import { useEffect } from "preact/hooks";

import { wholeNumber } from "../address/statement";
import { TextField } from "../ui/fields";
import type { Game } from "./game";

/** Undo and its kin, and in a puzzle the number to place. */
export function Controls({ game }: { game: Game }) {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
      if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      if (event.shiftKey) game.redo();
      else game.undo();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [game]);

  const [next, entries] = [game.next.value, game.entries.value];
  const selected = entries.find(([, number]) => number === game.anchor.value);
  return (
    <div class="tools">
      <div class="row">
        <button disabled={!game.canUndo.value} onClick={() => game.undo()}>
          Undo
        </button>
        <button disabled={!game.canRedo.value} onClick={() => game.redo()}>
          Redo
        </button>
        {game.isPuzzle && (
          <button disabled={!selected} onClick={() => selected && game.erase(selected[0])}>
            Erase
          </button>
        )}
        <button disabled={entries.length === 0} onClick={() => game.rewind(0)}>
          Start over
        </button>
        {game.isPuzzle && next !== undefined && (
          <div class="row last">
            <TextField
              label="Next number"
              most={game.description.cells}
              value={String(next)}
              onChange={(text) => game.choose(wholeNumber(text, next), Number(text) < next ? -1 : 1)}
            />
            <button aria-label="Lower number" onClick={() => game.choose(next - 1, -1)}>
              −
            </button>
            <button aria-label="Higher number" onClick={() => game.choose(next + 1)}>
              +
            </button>
          </div>
        )}
      </div>
    </div>
  );
}
