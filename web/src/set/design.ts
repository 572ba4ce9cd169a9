// What kind of puzzles the address asks for.

import { has, valueOf, wholeNumber, without } from "../address/statement";
import { problem, seed, settings, stable } from "../address/store";
import type { Design, Statement } from "../library/protocol";
import { pieceOf } from "../problem/traits";

export const MOST_PUZZLES = 60;

/** The board and its rules. A puzzle's numbers go, since they would leave only that puzzle to make. */
export const blankProblem = stable(() => {
  const ends = has(problem.value, "via") ? ["start", "end"] : [];
  return without(problem.value, "title", "clue", "begin", "via", ...ends);
});

export function designOf(): Design {
  const setting = (option: string) => valueOf(settings.value, option);
  const waypoints = (setting("zip") ?? (has(problem.value, "via") ? "yes" : "no")) === "yes";
  return {
    difficulty: setting("difficulty") ?? "medium",
    pattern: setting("pattern") ?? "",
    waypoints,
    limit: Math.min(MOST_PUZZLES, Math.max(1, wholeNumber(setting("limit"), 6))),
    seed: seed.value,
    paper: setting("paper") ?? "a4",
    heading: setting("heading") ?? usualHeading(problem.value, waypoints),
  };
}

export interface Kind {
  name: string;
  problem: Statement;
  isZip?: boolean;
}

const board = (size: string, ...moves: Statement): Statement => [["size", size], ...moves];

export const KINDS: Kind[] = [
  { name: "Knight", problem: board("6x6") },
  { name: "Hidato", problem: board("7x7", ["piece", "king"]) },
  { name: "Numbrix", problem: board("7x7", ["piece", "wazir"]) },
  { name: "Honeycomb", problem: board("6x6", ["shape", "hex"]) },
  { name: "Zip", problem: board("6x6", ["piece", "wazir"]), isZip: true },
];

/** The name of the kind that has these moves. The library has headings of its own for the knight and for the rest. */
function usualHeading(stated: Statement, waypoints: boolean): string {
  const moves = (of: Statement) => pieceOf(of) ?? valueOf(of, "shape");
  const kind = KINDS.find(({ problem, isZip = false }) => moves(problem) === moves(stated) && isZip === waypoints);
  return kind && moves(stated) !== "knight" ? kind.name : "";
}
