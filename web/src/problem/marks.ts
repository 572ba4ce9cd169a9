// The options that concern single cells and moves, and how a click changes them.

import { has, splitClue } from "../address/statement";
import type { Statement } from "../library/protocol";

export const MARKS = ["hole", "start", "end", "clue", "begin", "via", "wall", "link", "optional"];

type Option = Statement[number];

/** The optional cells are a list in which a name with spaces or signs stands in quotes. */
function asWord(cell: string): string {
  return /^[\p{L}\d,]+$/u.test(cell) ? cell : `"${cell.replace(/["\\]/g, "\\$&")}"`;
}

/** The problem with an option for each optional cell or rectangle, so that one can go alone. */
export function withSingleMarks(problem: Statement): Statement {
  const words = (list: string) => list.match(/(?:"(?:\\.|[^"\\])*"|\S)+/g) ?? [];
  return problem.flatMap(([option, value]): Statement => {
    return option === "optional" ? words(value).map((word) => [option, word]) : [[option, value]];
  });
}

export function isAt([option, value]: Option, cell: string): boolean {
  if (option === "clue") return splitClue(value)[0] === cell;
  if (option === "wall" || option === "link") return value.startsWith(`${cell}-`) || value.endsWith(`-${cell}`);
  return MARKS.includes(option) && value === (option === "optional" ? asWord(cell) : cell);
}

export function clearCell(problem: Statement, cell: string): Statement {
  const marks = withSingleMarks(problem);
  return marks.some((mark) => isAt(mark, cell)) ? marks.filter((mark) => !isAt(mark, cell)) : problem;
}

/** That all cells are optional is a rule, and no mark. */
export function clearAll(problem: Statement): Statement {
  return problem.filter(([option, value]) => !MARKS.includes(option) || value === "*");
}

/** The number that a mark gives to its cell, on a board with that many cells. */
function numberOf([option, value]: Option, cells: number): number | undefined {
  return option === "clue" ? splitClue(value)[1] : option === "start" ? 1 : option === "end" ? cells : undefined;
}

/** The mark of a kind at a cell. Only a clue uses the number. */
export function markAt(kind: string, cell: string, number: number): Option {
  return [kind, kind === "clue" ? `${cell}=${number}` : kind === "optional" ? asWord(cell) : cell];
}

/** Removes this very mark from its cell, or else adds it in place of those that it would contradict. */
export function toggleAtCell(stated: Statement, mark: Option, cell: string, cells: number): Statement {
  const [problem, [kind, value]] = [withSingleMarks(stated), mark];
  const rest = problem.filter((other) => other[0] !== kind || other[1] !== value);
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
