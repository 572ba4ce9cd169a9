// What a statement says about how to show and play its problem.

import { has, valueOf, valuesOf } from "../address/statement";
import type { Statement } from "../library/protocol";

export function pieceOf(problem: Statement): string | undefined {
  const hasNoPiece = has(problem, "graph") || valueOf(problem, "shape") === "hex";
  return hasNoPiece ? undefined : (valueOf(problem, "piece") ?? "knight");
}

/** Whether each move goes to a touching cell, so that a path can be drawn in one stroke. */
export function hasShortMoves(problem: Statement): boolean {
  return valueOf(problem, "shape") === "hex" || ["king", "wazir"].includes(pieceOf(problem) ?? "");
}

/** Whether it has numbers or waypoints to start from. */
export function isPuzzle(problem: Statement): boolean {
  return has(problem, "clue") || has(problem, "via");
}

/** Whether anything on it is meant to be worked out, so that a player would not want to see its tour. */
export function hasSecret(problem: Statement): boolean {
  return isPuzzle(problem) || ["wall", "link", "require"].some((option) => has(problem, option));
}

/** Whether the answer is a line through waypoints, as in Zip, and not a number in each cell. */
export function isLinePuzzle(problem: Statement): boolean {
  return valuesOf(problem, "via").length > 1 && !has(problem, "clue") && !has(problem, "magic");
}
