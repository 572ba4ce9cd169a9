// The address is the page's state. Views read it from here, and change it only through here.

import { batch, computed, signal } from "@preact/signals";

import { Failure } from "../library/failure";
import type { Statement } from "../library/protocol";
import { withFittingMarks } from "../problem/fitting";
import { plural } from "../ui/words";
import { type Address, formatAddress, formatOptions, parseAddress, parseOptions } from "./address";
import { valueOf, wholeNumber, withValues, without } from "./statement";

/** Browsers take addresses of about a million characters or more. */
const LONGEST_ADDRESS = 1_000_000;

export const address = signal(parseAddress(location.hash));

/** A short message about the last thing that the user did. */
export const notice = signal<{ text: string; isError: boolean } | undefined>(undefined);

export const problem = stable(() => address.value.problem);
export const settings = stable(() => address.value.settings);
export const seed = computed(() => wholeNumber(valueOf(settings.value, "seed"), 0));

/** Options that stay the same object while they say the same, so that no work is done again. */
export function stable(options: () => Statement) {
  const text = computed(() => formatOptions(options()));
  return computed(() => parseOptions(text.value));
}

function readAddress() {
  batch(() => {
    address.value = parseAddress(location.hash);
    notice.value = undefined;
  });
}

addEventListener("hashchange", readAddress);

/** The browser's Back button undoes a change that is pushed. */
export function go(change: Partial<Address>, how: "push" | "replace") {
  const hash = formatAddress({ ...address.value, ...change });
  if (hash.length > LONGEST_ADDRESS) {
    throw new Failure("input", "this problem is too large for an address. The knightsat program reads it from a file");
  }
  history[how === "push" ? "pushState" : "replaceState"](null, "", hash);
  readAddress();
}

export function changeSettings(values: Record<string, string | boolean>) {
  go({ settings: withValues(settings.value, values) }, "replace");
}

/** Asks for another tour or other puzzles. Back returns to those before. */
export function nextSeed() {
  go({ settings: withValues(settings.value, { seed: String(seed.value + 1) }) }, "push");
}

let attempts = Promise.resolve();

/** Makes changes one after another, so that each sees those before it. One that fails leaves a notice. */
export function attempt(change: () => Promise<void> | void): Promise<void> {
  attempts = attempts.then(change).catch((error: unknown) => {
    notice.value = { text: Failure.of(error).message, isError: true };
  });
  return attempts;
}

/**
 * Changes the problem if the library accepts the result. Its title and a game on it no longer apply.
 * Marks of the `spare` kinds are given up where they no longer fit.
 */
export function editProblem(edit: (problem: Statement) => Statement, spare: string[] = []): Promise<void> {
  return attempt(async () => {
    const edited = without(edit(problem.value), "title");
    const fitted = await withFittingMarks(edited, spare);
    go({ problem: fitted, settings: without(settings.value, "put", "seed") }, "push");
    const lost = edited.length - fitted.length;
    if (lost > 0) {
      notice.value = { text: `${plural(lost, "mark")} had to go. Back undoes this change.`, isError: false };
    }
  });
}
