import { useEffect } from "preact/hooks";

import { attempt } from "../address/changes";
import { isDigit, isErasure } from "../board/useKeyboard";
import type { Game } from "./game";
import { redo, undo } from "./history";
import { NumberGame } from "./numberGame";

/** Where keys have a meaning of their own. */
const FIELDS = "dialog, select, textarea, input:not([type=radio])";

/** Keys that work wherever the focus is. The picked cell stays framed after a click on a button, so it takes digits. */
export function useShortcuts(game: Game) {
  useEffect(() => {
    const actionOf = ({ key, altKey, ctrlKey, metaKey, shiftKey, timeStamp }: KeyboardEvent) => {
      const cell = game.cursor.value;
      if (ctrlKey || metaKey) return key.toLowerCase() === "z" && (shiftKey ? redo : undo);
      if (altKey || cell === undefined || !(game instanceof NumberGame)) return false;
      return isDigit(key) ? () => game.type(Number(key), cell, timeStamp) : isErasure(key) && (() => game.erase(cell));
    };
    const onKeyDown = (event: KeyboardEvent) => {
      const isTaken = event.defaultPrevented || (event.target instanceof Element && event.target.closest(FIELDS));
      const action = !isTaken && actionOf(event);
      if (!action) return;
      event.preventDefault();
      void attempt(action);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [game]);
}
