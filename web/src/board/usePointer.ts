import { useRef, useState } from "preact/hooks";

import type { Picture } from "../library/protocol";
import { placeAt } from "./places";

/** In cells: far enough for the corner of a square. */
const WHOLE_CELL = 0.72;
/** A diagonal stroke must not catch the cells at its sides. */
const MIDDLE_OF_CELL = 0.45;
/** A fast stroke has few events, so the line between two is followed in steps of this many cells. */
const STRIDE = 0.1;

type Event = MouseEvent & { currentTarget: SVGSVGElement };

/** What a stroke does. It begins only once it has left its first cell. */
export interface Strokes {
  hasDiagonals: boolean;
  onBegin: (cell: string) => void;
  onEnter: (cell: string) => void;
}

/** The handlers that turn clicks and strokes on a picture into cells, and the cell under the mouse. */
export function usePointer(picture: Picture, onPick: (cell: string) => void, strokes?: Strokes) {
  const [hovered, setHovered] = useState<string>();
  const stroke = useRef<{ point: DOMPoint; cell: string; isBegun: boolean }>(undefined);

  const pointOf = ({ clientX, clientY }: MouseEvent, svg: SVGSVGElement) =>
    new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
  const cellAt = (event: Event) => placeAt(picture, pointOf(event, event.currentTarget), WHOLE_CELL)?.[0];

  const extend = (to: DOMPoint, { hasDiagonals, onBegin, onEnter }: Strokes) => {
    const now = stroke.current;
    if (!now) return;
    const { x, y } = now.point;
    const steps = Math.ceil(Math.hypot(to.x - x, to.y - y) / (STRIDE * picture.cellSize));
    for (let step = 1; step <= steps; step += 1) {
      const point = new DOMPoint(x + ((to.x - x) * step) / steps, y + ((to.y - y) * step) / steps);
      // A click at the edge of a cell may slip into the next, and is still no stroke.
      const cell = placeAt(picture, point, hasDiagonals || !now.isBegun ? MIDDLE_OF_CELL : WHOLE_CELL)?.[0];
      if (cell === undefined || cell === now.cell) continue;
      if (!now.isBegun) onBegin(now.cell);
      onEnter(cell);
      Object.assign(now, { cell, isBegun: true });
    }
    now.point = to;
  };

  const handlers = {
    onPointerDown: (event: Event & PointerEvent) => {
      const cell = cellAt(event);
      stroke.current =
        cell === undefined ? undefined : { point: pointOf(event, event.currentTarget), cell, isBegun: false };
      if (strokes) event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove: (event: Event & PointerEvent) => {
      if (event.pointerType === "mouse") setHovered(cellAt(event));
      if (!strokes || event.buttons !== 1) return;
      // Only a secure page is told the points between two events.
      const between = isSecureContext ? event.getCoalescedEvents() : [];
      for (const each of [...between, event]) extend(pointOf(each, event.currentTarget), strokes);
    },
    onPointerLeave: () => setHovered(undefined),
    onClick: (event: Event) => {
      const cell = cellAt(event);
      if (cell !== undefined && !stroke.current?.isBegun) onPick(cell);
    },
  };
  return { hovered, handlers };
}
