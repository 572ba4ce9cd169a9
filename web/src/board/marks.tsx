// What the page draws on top of the library's picture.

import type { Picture, PlacedNumber } from "../library/protocol";
import { Knight } from "../ui/Knight";
import { placeNamed } from "./places";

/** A smaller cell has no room for a number. */
const LEGIBLE_CELL = 26;

interface Mark {
  picture: Picture;
  cell: string | undefined;
}

/** The outline of a cell. */
export function Frame({ picture, cell, kind }: Mark & { kind: "cursor" | "hover" | "selected" | "hint" }) {
  const place = placeNamed(picture, cell);
  if (!place) return null;
  return <polygon class={kind} points={picture.outline.join(" ")} transform={`translate(${place[1]} ${place[2]})`} />;
}

/** A cell where the next move may go. */
export function Dot({ picture, cell }: Mark) {
  const place = placeNamed(picture, cell);
  return place ? <circle class="choice" cx={place[1]} cy={place[2]} r={0.14 * picture.cellSize} /> : null;
}

/** Where the piece stands. Any piece but the knight is a ring. */
export function Piece({ picture, cell, isKnight }: Mark & { isKnight: boolean }) {
  const place = placeNamed(picture, cell);
  if (!place) return null;
  return (
    <g class="piece" style={{ transform: `translate(${place[1]}px, ${place[2]}px) scale(${picture.cellSize / 110})` }}>
      {isKnight ? <Knight /> : <circle r="46" />}
    </g>
  );
}

interface TrailProps {
  picture: Picture;
  numbers: PlacedNumber[];
  /** A path through waypoints has no numbers, since the waypoints have their own. */
  isNumbered: boolean;
  /** The piece stands here, in place of the number. */
  covered?: string;
}

/** The numbers that are placed, and the moves between them. */
export function Trail({ picture, numbers, isNumbered, covered }: TrailProps) {
  const size = picture.cellSize;
  const line = <path class="track" d={numbers.map(({ track }) => track ?? "").join("")} />;
  if (!isNumbered)
    return (
      <g class="trail bare" stroke-width={size / 4}>
        {line}
      </g>
    );
  const shown = numbers.filter(({ cell, isGiven }) => cell !== covered && (isGiven || size >= LEGIBLE_CELL));
  return (
    <g class="trail" stroke-width={Math.max(1.2, size / 16)}>
      {line}
      {shown.map(({ cell, number, isGiven }) => {
        const [, x = 0, y = 0] = placeNamed(picture, cell) ?? [];
        return (
          <g key={cell} class={isGiven ? "number given" : "number"} transform={`translate(${x} ${y})`}>
            <circle r={0.31 * size} />
            <text font-size={size * Math.min(0.38, 0.9 / String(number).length)}>{number}</text>
          </g>
        );
      })}
    </g>
  );
}
