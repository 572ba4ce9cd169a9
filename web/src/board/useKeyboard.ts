import { useRef, useState } from "preact/hooks";

import type { Picture } from "../library/protocol";
import { placeBeside, placeNamed } from "./places";

const DIRECTIONS: Partial<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** Digits that follow within this time make one number. */
const TYPING_MS = 1200;

export interface Keys {
  onPick: (cell: string) => void;
  onErase?: (cell: string) => void;
  onNumber?: (number: number) => void;
}

/** A cursor that the arrow keys move. Enter or Space picks its cell, Delete clears it, and digits choose a number. */
export function useKeyboard(picture: Picture, { onPick, onErase, onNumber }: Keys) {
  const [name, setCursor] = useState<string>();
  const typed = useRef({ digits: "", at: 0 });
  const cursor = placeNamed(picture, name) ?? picture.cells[0];

  const onKeyDown = (event: KeyboardEvent) => {
    if (!cursor || event.altKey || event.ctrlKey || event.metaKey) return;
    const { key, timeStamp } = event;
    const direction = DIRECTIONS[key];
    const digits = timeStamp - typed.current.at < TYPING_MS ? typed.current.digits : "";
    typed.current = { digits: /^\d$/.test(key) ? digits + key : "", at: timeStamp };
    if (direction) setCursor(placeBeside(picture, cursor, direction)[0]);
    else if (key === "Enter" || key === " ") onPick(cursor[0]);
    else if (key === "Delete" || key === "Backspace") onErase?.(cursor[0]);
    else if (typed.current.digits) onNumber?.(Number(typed.current.digits));
    else return;
    event.preventDefault();
  };
  return { cursor, setCursor, onKeyDown };
}
