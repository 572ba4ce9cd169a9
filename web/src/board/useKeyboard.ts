import type { Signal } from "@preact/signals";
import { useRef } from "preact/hooks";

import type { Picture } from "../library/protocol";
import { type Pair, placeBeside, placeNamed } from "./places";

const DIRECTIONS: Partial<Record<string, Pair>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const isDigit = (key: string) => /^\d$/.test(key);
export const isErasure = (key: string) => key === "Delete" || key === "Backspace";

export interface Keys {
  /**
   * The cell that was last picked, or reached by a stroke or the arrow keys. Only the board moves it, and at once:
   * a move is judged later, when the user may have gone on.
   */
  cursor: Signal<string | undefined>;
  onPick: (cell: string) => void;
  onErase: (cell: string) => void;
  onDigit?: (digit: number, cell: string, at: number) => void;
}

/** The arrow keys move the cursor. Enter or Space picks its cell, Delete clears it, and digits are typed there. */
export function useKeyboard(picture: Picture, { cursor, onPick, onErase, onDigit }: Keys) {
  const place = placeNamed(picture, cursor.value) ?? picture.cells[0];
  // Up and Down keep to the column where they began, so that the cursor does not drift across hexagons.
  const column = useRef<{ cell: string; x: number }>(undefined);

  const move = (cell: string, [x, y]: Pair, direction: Pair) => {
    const isUpright = direction[0] === 0;
    const home = isUpright && column.current?.cell === cell ? column.current.x : x;
    const [next = cell] = placeBeside(picture, [home, y], direction) ?? [];
    column.current = isUpright ? { cell: next, x: home } : undefined;
    cursor.value = next;
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const [cell, x = 0, y = 0] = placeNamed(picture, cursor.value) ?? place ?? [];
    if (cell === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    const { key } = event;
    const direction = DIRECTIONS[key];
    if (direction) move(cell, [x, y], direction);
    else if (key === "Enter" || key === " ") onPick(cell);
    else if (isErasure(key)) onErase(cell);
    else if (onDigit && isDigit(key)) onDigit(Number(key), cell, event.timeStamp);
    else return;
    event.preventDefault();
  };
  return { place, onKeyDown };
}
