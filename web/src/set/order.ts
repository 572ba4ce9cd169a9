// Makes the sheet that the address asks for. The same address always gives the same one.

import { valuesOf, wholeNumber } from "../address/statement";
import { problem, seed, setting, settings } from "../address/store";
import { ask } from "../library/ask";
import type { Reply, Requests } from "../library/protocol";
import { blankOf, designOf, puzzleCount, usualHeading } from "./design";

/** Puzzles that replace others come from a seed of their own, so that their number does not change the rest. */
const SPARE_SEEDS = 1_000_000_007;

export function orderOf() {
  return {
    request: { problem: blankOf(problem.value), ...designOf(), except: [], limit: puzzleCount(), seed: seed.value },
    /** The numbers of the puzzles that were replaced, in turn. */
    replaced: valuesOf(settings.value, "replace").map((number) => wholeNumber(number, 0)),
    title: setting("heading") ?? usualHeading(),
    paper: setting("paper") ?? "a4",
  };
}

type Order = ReturnType<typeof orderOf>;

export async function fulfil({ request, replaced, title, paper }: Order, signal: AbortSignal) {
  const made = await generated("sheet", request, signal);
  const spareRequest = { ...request, except: made.puzzles, limit: replaced.length, seed: request.seed + SPARE_SEEDS };
  const spares = replaced.length > 0 ? await generated("spares", spareRequest, signal) : undefined;
  const puzzles = made.puzzles.map((puzzle, index) => spares?.puzzles[replaced.lastIndexOf(index + 1)] ?? puzzle);
  const sheets = await ask("lay", { puzzles, title, paper }, signal);
  return { ...sheets, puzzles, paper, difficulty: request.difficulty, shortfall: made.shortfall ?? spares?.shortfall };
}

export type Sheet = Awaited<ReturnType<typeof fulfil>>;

/** The last puzzles of each use are kept, so that a new heading does not wait for them again. */
const kept = new Map<string, { request: string; reply: Reply<"generate"> }>();

async function generated(use: string, request: Requests["generate"], signal: AbortSignal) {
  const [known, text] = [kept.get(use), JSON.stringify(request)];
  const reply = known?.request === text ? known.reply : await ask("generate", request, signal);
  kept.set(use, { request: text, reply });
  return reply;
}
