// What kind of puzzles the address asks for.

import { has, valueOf, wholeNumber, without } from "../address/statement";
import { problem, setting } from "../address/store";
import type { Design, Statement } from "../library/protocol";
import { pieceOf } from "../problem/traits";

export const MOST_PUZZLES = 60;

/** The board and its rules. A puzzle's numbers go, since they would leave only that puzzle to make. */
export function blankOf(stated: Statement): Statement {
  return without(stated, "title", "clue", "begin", "via", ...(has(stated, "via") ? ["start", "end"] : []));
}

export function designOf(): Design {
  return {
    difficulty: setting("difficulty") ?? "medium",
    pattern: setting("pattern"),
    waypoints: (setting("zip") ?? (has(problem.value, "via") ? "yes" : "no")) === "yes",
    walls: wholeNumber(setting("walls"), 0),
    links: wholeNumber(setting("links"), 0),
  };
}

export function puzzleCount(): number {
  return Math.min(MOST_PUZZLES, Math.max(1, wholeNumber(setting("limit"), 6)));
}

export interface Kind {
  name: string;
  problem: Statement;
  isZip: boolean;
}

const kind = (name: string, size: string, ...moves: Statement): Kind => ({
  name,
  problem: [["size", size], ...moves],
  isZip: name === "Zip",
});

export const KINDS: Kind[] = [
  kind("Knight", "6x6"),
  kind("Hidato", "7x7", ["piece", "king"]),
  kind("Numbrix", "7x7", ["piece", "wazir"]),
  kind("Honeycomb", "6x6", ["shape", "hex"]),
  kind("Zip", "6x6", ["piece", "wazir"]),
];

/** The name of the kind that has these moves. The library has headings of its own for the knight and for the rest. */
export function usualHeading(): string | undefined {
  const [moves, { waypoints }] = [(of: Statement) => pieceOf(of) ?? valueOf(of, "shape"), designOf()];
  const usual = KINDS.find((each) => moves(each.problem) === moves(problem.value) && each.isZip === waypoints);
  return moves(problem.value) === "knight" ? undefined : usual?.name;
}
