// What the user does takes effect in the order in which it was done, although a change waits for the library's consent.

import { computed, signal } from "@preact/signals";

import { Failure } from "../library/failure";
import type { Statement } from "../library/protocol";
import { withFittingMarks } from "../problem/fitting";
import { plural } from "../ui/words";
import { WRITING } from "./address";
import { isSame, only, withValues, without } from "./statement";
import { changeSettings, go, notice, problem, settings } from "./store";

let latest = Promise.resolve(true);
const waiting = signal(0);
/** The last edit of the problem, while it waits. */
let editing: Promise<boolean> | undefined;

/** Whether something that the user did has yet to take effect. */
export const isChanging = computed(() => waiting.value > 0);

class Abandoned extends Error {}

/** How often the user has gone Back, Forward or to another address. */
let journeys = 0;
addEventListener("popstate", () => (journeys += 1));

/** A change waits through this, so that it is dropped if the user leaves the address that it was meant for. */
export function unlessLeft<T>(work: Promise<T>): Promise<T> {
  const before = journeys;
  return work.finally(() => {
    if (journeys !== before) throw new Abandoned();
  });
}

/** Makes a change after those before it. One that is refused leaves a notice, and gives `false`. */
export function attempt(change: () => unknown): Promise<boolean> {
  const fail = (error: unknown) => {
    if (error instanceof Abandoned) return true;
    notice.value = { text: Failure.of(error).message, isError: true };
    return false;
  };
  waiting.value += 1;
  latest = unlessLeft(latest)
    .then(change)
    .then(() => true, fail)
    .finally(() => (waiting.value -= 1));
  return latest;
}

/** Acts on what the user has just entered, or not at all if that is refused. */
export function act(action: () => unknown): Promise<boolean> {
  const isAccepted = editing ?? true;
  return attempt(async () => (await isAccepted) && action()).then((hasWorked) => hasWorked && isAccepted);
}

/**
 * Changes the problem if the library accepts the result. Its title and a game on it no longer apply.
 * Marks of the `spare` kinds are given up where they no longer fit. Some settings may get `values` in the same step.
 */
export function editProblem(
  edit: (problem: Statement) => Statement,
  spare: string[] = [],
  values: Record<string, string> = {},
): Promise<boolean> {
  const own = attempt(async () => {
    const edited = without(edit(problem.value), "title");
    if (isSame(edited, without(problem.value, "title"))) {
      if (!isSame(withValues(settings.value, values), settings.value)) changeSettings(values, "push");
      return;
    }
    const fitted = await unlessLeft(withFittingMarks(edited, spare));
    const [marks, hadGame] = [edited.length - fitted.length, only(settings.value, ...WRITING).length > 0];
    const kept = without(settings.value, ...WRITING, "seed", "replace", "seconds");
    go({ problem: fitted, settings: withValues(kept, values) }, "push");
    const lost = [hadGame && "Your game", marks > 0 && plural(marks, "mark")].filter(Boolean).join(" and ");
    if (lost) notice.value = { text: `${lost} had to go. Back undoes this change.`, isError: false };
  }).finally(() => {
    if (editing === own) editing = undefined;
  });
  return (editing = own);
}
