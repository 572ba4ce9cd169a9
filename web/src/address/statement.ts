// Reading and editing lists of options.

import type { Statement } from "../library/protocol";

export function valueOf(statement: Statement, option: string): string | undefined {
  return statement.findLast(([name]) => name === option)?.[1];
}

export function valuesOf(statement: Statement, option: string): string[] {
  return statement.filter(([name]) => name === option).map(([, value]) => value);
}

export function has(statement: Statement, option: string): boolean {
  return valueOf(statement, option) !== undefined;
}

export function without(statement: Statement, ...options: string[]): Statement {
  return statement.filter(([option]) => !options.includes(option));
}

export function only(statement: Statement, ...options: string[]): Statement {
  return statement.filter(([option]) => options.includes(option));
}

/** Whether they have the same options. Only the order of the waypoints has a meaning. */
export function isSame(one: Statement, other: Statement): boolean {
  const meaning = (statement: Statement) =>
    JSON.stringify([statement.map((option) => option.join("=")).sort(), valuesOf(statement, "via")]);
  return meaning(one) === meaning(other);
}

/** Gives each option one value. `true` sets a flag, and `false` or an empty text removes the option. */
export function withValues(statement: Statement, values: Record<string, string | boolean>): Statement {
  const given = Object.entries(values).filter(([, value]) => value);
  const added = given.map(([option, value]) => [option, value === true ? "" : String(value)] as const);
  return [...without(statement, ...Object.keys(values)), ...added];
}

/** Splits `CELL=NUMBER`. A vertex's name may have `=` too. */
export function splitClue(clue: string): [cell: string, number: number] {
  const at = clue.lastIndexOf("=");
  return [clue.slice(0, at), wholeNumber(clue.slice(at + 1), 0)];
}

export function wholeNumber(text: string | undefined, otherwise: number): number {
  return text !== undefined && /^\d{1,9}$/.test(text) ? Number(text) : otherwise;
}
