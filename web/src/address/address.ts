// The part of the address after `#`, such as `play?size=5x5&hole=c3&put=a1=1`. It is never sent to a server.

import type { Statement } from "../library/protocol";
import { without } from "./statement";

const MODES = ["explore", "play", "set", "gallery"] as const;
/** What a player has written: numbers, and pencil marks. */
export const WRITING = ["put", "note"];
/** These belong to the page. The library reads all other options, and refuses those that it does not know. */
const SETTINGS = [
  ...["seed", "style", "solution", "ask", "goal", "sum", "seconds", "by", "classes"],
  ...WRITING,
  ...["difficulty", "limit", "pattern", "walls", "links", "zip", "replace", "paper", "heading", "key"],
];

export type Mode = (typeof MODES)[number];

export interface Address {
  mode: Mode;
  problem: Statement;
  settings: Statement;
}

export const CHESSBOARD: Statement = [
  ["size", "8x8"],
  ["closed", ""],
];

export function parseAddress(hash: string): Address {
  const [, name, query = ""] = /^#?(?:([a-z]*)(?:\?|$))?(.*)$/s.exec(hash) ?? [];
  const options = parseOptions(query);
  const problem = without(options, ...SETTINGS);
  return {
    mode: MODES.find((mode) => mode === name) ?? "explore",
    problem: problem.length > 0 ? problem : CHESSBOARD,
    settings: options.filter(([option]) => SETTINGS.includes(option)),
  };
}

export function formatAddress({ mode, problem, settings }: Address): string {
  return `#${mode}?${formatOptions([...problem, ...settings])}`;
}

/** A plus stays a plus, as in the piece `0,3+2,2`. */
export function parseOptions(query: string): Statement {
  return [...new URLSearchParams(query.replaceAll("+", "%2B"))];
}

export function formatOptions(options: Statement): string {
  const escaped = (text: string) => encodeURIComponent(text).replace(/%2B|%2C|%3B|%3D/g, decodeURIComponent);
  return options.map(([option, value]) => encodeURIComponent(option) + (value && `=${escaped(value)}`)).join("&");
}
