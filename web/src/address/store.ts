// The address is the page's state. Views read it from here, and change it only through here.

import { batch, computed, signal } from "@preact/signals";

import { Failure } from "../library/failure";
import type { Statement } from "../library/protocol";
import { type Address, formatAddress, formatOptions, parseAddress, parseOptions } from "./address";
import { valueOf, wholeNumber, withValues } from "./statement";

/** Browsers take addresses of about a million characters or more. */
const LONGEST_ADDRESS = 1_000_000;
const RETRY_MS = 1000;

/** At this place in a list of options, some took the place of others. */
export interface Splice {
  at: number;
  old: Statement;
  now: Statement;
}

/** What the browser's history keeps beside an address. It outlasts a reload, but a link does not share it. */
export interface Memory {
  /** What Undo and Redo would take back and do again. */
  moves?: { done: Splice[]; undone: Splice[] };
  /** The puzzles that were last in view in Set. */
  sheet?: Address;
  /** The games that were left for another mode, the latest last. */
  games?: { problem: Statement; settings: Statement; moves: Memory["moves"] }[];
  /** The title of the gallery's card that was opened. */
  card?: string;
}

const storedMemory = () => ({ ...(history.state as Memory | null) });

export const address = signal(parseAddress(location.hash));
export const memory = signal<Memory>(storedMemory());

/** A short message about the last thing that the user did. */
export const notice = signal<{ text: string; isError: boolean } | undefined>(undefined);

export const problem = stable(() => address.value.problem);
export const settings = stable(() => address.value.settings);
export const seed = computed(() => wholeNumber(setting("seed"), 0));

export function setting(option: string): string | undefined {
  return valueOf(settings.value, option);
}

/** Options that stay the same object while they say the same, so that no work is done again. */
export function stable(options: () => Statement) {
  const text = computed(() => formatOptions(options()));
  return computed(() => parseOptions(text.value));
}

let retry: ReturnType<typeof setTimeout> | undefined;

addEventListener("popstate", () => {
  clearTimeout(retry);
  batch(() => {
    [address.value, memory.value, notice.value] = [parseAddress(location.hash), storedMemory(), undefined];
  });
});

/**
 * The browser's Back button undoes a change that is pushed. Another problem keeps only the memory that is given,
 * but the board of a sheet has no bearing on the games.
 */
export function go(change: Partial<Address>, how: "push" | "replace", remembered: Memory = {}) {
  const [hash, before] = [formatAddress({ ...address.value, ...change }), problem.value];
  if (hash.length > LONGEST_ADDRESS) {
    throw new Failure("input", "this problem is too large for an address. The knightsat program reads it from a file");
  }
  batch(() => {
    address.value = parseAddress(hash);
    const games = address.value.mode === "set" && { games: memory.value.games };
    memory.value = { ...(problem.value === before ? memory.value : games), ...remembered };
    notice.value = undefined;
  });
  store(hash, how);
}

/** A browser takes only so many changes in a short time, which a fast stroke can pass. It ignores the rest, or throws. */
function store(hash: string, how: "push" | "replace") {
  clearTimeout(retry);
  try {
    history[`${how}State`](memory.value, "", hash);
  } catch {
    // It is tried again below.
  }
  if (location.href !== new URL(hash, location.href).href) retry = setTimeout(() => store(hash, how), RETRY_MS);
}

export function changeSettings(values: Record<string, string | boolean>, how: "push" | "replace" = "replace") {
  go({ settings: withValues(settings.value, values) }, how);
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 1e6);
}
