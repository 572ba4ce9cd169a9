// What the page draws on top of the library's picture.

import type { Entry, Picture, PlacedNumber, Step } from "../library/protocol";
import { Knight } from "../ui/Knight";
import { placeNamed } from "./places";

/** A smaller cell has no room for a number. */
const LEGIBLE_CELL = 26;

interface Mark {
  picture: Picture;
  cell: string | undefined;
}

type FrameKind = "cursor" | "hover" | "selected" | "focused" | "hint" | "grounds" | "wrong" | "marked";

/** Moves what is drawn around the origin to the centre of a cell. */
function at(picture: Picture, cell: string | undefined): string | undefined {
  const place = placeNamed(picture, cell);
  return place && `translate(${place[1]} ${place[2]})`;
}

/** The outline of a cell. */
export function Frame({ picture, cell, kind }: Mark & { kind: FrameKind }) {
  const transform = at(picture, cell);
  return transform ? <polygon class={kind} points={picture.outline.join(" ")} transform={transform} /> : null;
}

export function Frames({ picture, cells, kind }: { picture: Picture; cells: string[]; kind: FrameKind }) {
  return (
    <>
      {[...new Set(cells)].map((cell) => (
        <Frame key={cell} picture={picture} cell={cell} kind={kind} />
      ))}
    </>
  );
}

/** A cell where the next move may go. Around anything that is written there, it is a ring. */
export function Dot({ picture, cell, isRing }: Mark & { isRing: boolean }) {
  const radius = (isRing ? 0.43 : 0.14) * picture.cellSize;
  return <circle class={isRing ? "choice ring" : "choice"} r={radius} transform={at(picture, cell)} />;
}

/** Pencil marks, in up to three rows in each cell. */
export function Notes({ picture, notes }: { picture: Picture; notes: readonly Entry[] }) {
  const cells = [...new Set(notes.map(([cell]) => cell))];
  return (
    <>
      {cells.map((cell) => {
        const numbers = notes.flatMap(([own, number]) => (own === cell ? number : [])).sort((a, b) => a - b);
        const across = Math.max(2, Math.ceil(numbers.length / 3));
        const size = (0.56 / across) * picture.cellSize;
        const rows = Array.from({ length: Math.ceil(numbers.length / across) }, (_, row) =>
          numbers.slice(row * across, (row + 1) * across).join(" "),
        );
        return (
          <g key={cell} class="notes" font-size={size} transform={at(picture, cell)}>
            {rows.map((row, index) => (
              <text key={index} y={(index - (rows.length - 1) / 2) * size}>
                {row}
              </text>
            ))}
          </g>
        );
      })}
    </>
  );
}

/** What some steps write or draw. The last is marked, with the cells that it rests on. */
export function Steps({ picture, steps }: { picture: Picture; steps: Step[] }) {
  const [last, size] = [steps.at(-1), picture.cellSize];
  const drawing = ({ cells, number, track, isRuledOut }: Step) => {
    if (number !== null) return <Numeral picture={picture} cell={cells[0]} number={number} kind="deduced" />;
    if (!isRuledOut) return track !== null && <path class="deduced" d={track} />;
    const [one, other] = cells.map((cell) => placeNamed(picture, cell));
    const [x, y] = one && other ? [(one[1] + other[1]) / 2, (one[2] + other[2]) / 2] : [0, 0];
    const arm = size / 9;
    return (
      <path class="deduced" d={`M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`} />
    );
  };
  return (
    <g class="deductions" stroke-width={size / 14}>
      <Frames picture={picture} cells={last?.grounds ?? []} kind="grounds" />
      <Frames picture={picture} cells={last?.cells ?? []} kind="hint" />
      {steps.map(drawing)}
    </g>
  );
}

function Numeral({ picture, cell, number, kind }: Mark & { number: number; kind: string }) {
  const size = picture.cellSize;
  return (
    <g class={`number ${kind}`} transform={at(picture, cell)}>
      <circle r={0.31 * size} />
      <text font-size={size * Math.min(0.38, 0.9 / String(number).length)}>{number}</text>
    </g>
  );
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
      {shown.map(({ cell, number, isGiven, fault }) => (
        <Numeral
          key={cell}
          picture={picture}
          cell={cell}
          number={number}
          kind={isGiven ? "given" : fault ? "faulty" : ""}
        />
      ))}
    </g>
  );
}
