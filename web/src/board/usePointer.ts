import { useRef, useState } from "preact/hooks";

import type { Picture } from "../library/protocol";
import { placeAt } from "./places";

/** In cells: far enough for the corner of a square. */
const CLICK_REACH = 0.72;
/** A diagonal stroke must not catch the cells at its sides. */
const DRAG_REACH = 0.45;

type Event = MouseEvent & { currentTarget: SVGSVGElement };

/** The handlers that turn clicks and strokes on a picture into cells, and the cell under the mouse. */
export function usePointer(picture: Picture, onPick: (cell: string) => void, onDrag?: (cell: string) => void) {
  const [hovered, setHovered] = useState<string>();
  const stroke = useRef<{ cell?: string; hasMoved: boolean }>({ hasMoved: false });

  const cellAt = (event: Event, reach: number) => {
    const point = new DOMPoint(event.clientX, event.clientY);
    return placeAt(picture, point.matrixTransform(event.currentTarget.getScreenCTM()?.inverse()), reach)?.[0];
  };

  const handlers = {
    onPointerDown: (event: Event) => (stroke.current = { cell: cellAt(event, CLICK_REACH), hasMoved: false }),
    onPointerMove: (event: Event & PointerEvent) => {
      if (event.pointerType === "mouse") setHovered(cellAt(event, CLICK_REACH));
      const { cell: from, hasMoved } = stroke.current;
      if (!onDrag || event.buttons !== 1 || from === undefined) return;
      const cell = cellAt(event, DRAG_REACH);
      if (cell === undefined || cell === from) return;
      if (!hasMoved) onDrag(from);
      onDrag(cell);
      stroke.current = { cell, hasMoved: true };
    },
    onPointerLeave: () => setHovered(undefined),
    onClick: (event: Event) => {
      const cell = cellAt(event, CLICK_REACH);
      if (cell !== undefined && !stroke.current.hasMoved) onPick(cell);
    },
  };
  return { hovered, handlers };
}
