// The options that concern single cells and moves, and how a click changes them.

import { has, splitClue, without } from "../address/statement";
import type { Statement } from "../library/protocol";

export const MARKS = ["hole", "start", "end", "clue", "begin", "via", "wall", "link"];

type Option = Statement[number];

export function isAt([option, value]: Option, cell: string): boolean {
  if (option === "clue") return splitClue(value)[0] === cell;
  if (option === "wall" || option === "link") return value.startsWith(`${cell}-`) || value.endsWith(`-${cell}`);
  return MARKS.includes(option) && value === cell;
}

export function clearCell(problem: Statement, cell: string): Statement {
  return problem.filter((mark) => !isAt(mark, cell));
}

export function clearAll(problem: Statement): Statement {
  return without(problem, ...MARKS);
}

/** The number that a mark gives to its cell, on a board with that many cells. */
function numberOf([option, value]: Option, cells: number): number | undefined {
  return option === "clue" ? splitClue(value)[1] : option === "start" ? 1 : option === "end" ? cells : undefined;
}

/** Removes a mark of that kind from the cell, or else adds this one in place of those that it would contradict. */
export function toggleAtCell(problem: Statement, mark: Option, cell: string, cells: number): Statement {
  const [kind] = mark;
  const rest = problem.filter((other) => !(other[0] === kind && isAt(other, cell)));
  if (rest.length < problem.length) return rest;
  const number = numberOf(mark, cells);
  const contradicts = (other: Option) => {
    const isHere = isAt(other, cell);
    if (kind === "hole" || other[0] === "hole") return isHere;
    // A tour that may leave cells out can end on any number.
    if (has(problem, "optional") && (kind === "end") !== (other[0] === "end")) return false;
    const otherNumber = numberOf(other, cells);
    return number !== undefined && otherNumber !== undefined && (isHere || otherNumber === number);
  };
  return [...problem.filter((other) => !contradicts(other)), mark];
}

/** The same for a wall or a link. */
export function toggleAtMove(problem: Statement, kind: "wall" | "link", from: string, to: string): Statement {
  const isHere = ([option, value]: Option) =>
    (option === "wall" || option === "link") && [`${from}-${to}`, `${to}-${from}`].includes(value);
  const rest = problem.filter((mark) => !isHere(mark));
  return problem.some((mark) => mark[0] === kind && isHere(mark)) ? rest : [...rest, [kind, `${from}-${to}`]];
}
