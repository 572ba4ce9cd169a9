// Going from one mode to another loses neither a sheet of puzzles, which may be on paper by now, nor a game.

import type { Statement } from "../library/protocol";
import { hasSecret, isPuzzle } from "../problem/traits";
import { type Address, type Mode, WRITING } from "./address";
import { isSame, only, withValues, without } from "./statement";
import { type Memory, address, go, memory } from "./store";

const MOST_GAMES = 12;

/** The sheet and the games to return to, with what is in view now. */
export function inMind(): Pick<Memory, "sheet" | "games"> {
  const [here, { sheet, games = [], moves }] = [address.value, memory.value];
  if (here.mode === "set") return { sheet: here, games };
  const others = games.filter((game) => !isSame(game.problem, here.problem));
  const isBegun = moves !== undefined || only(here.settings, ...WRITING).length > 0;
  const isGame = isBegun || (here.mode === "play" && isPuzzle(here.problem));
  const game = { problem: here.problem, settings: here.settings, moves };
  return { sheet, games: isGame ? [...others, game].slice(-MOST_GAMES) : others };
}

/** Where the link to a mode leads. */
export function destination(mode: Mode): Address {
  const [here, { sheet, games }] = [address.value, inMind()];
  if (mode === "set" && sheet) return sheet;
  const lastGame = here.mode === "set" && mode === "play" && games?.at(-1);
  if (lastGame) return { mode, problem: lastGame.problem, settings: lastGame.settings };
  const keepsSecret = here.mode === "play" && mode !== "play" && hasSecret(here.problem);
  const settings = keepsSecret ? withValues(here.settings, { solution: "hidden", ask: "" }) : here.settings;
  // A tour's seed would give each visitor to Set the same puzzles.
  if (mode === "set") return { ...here, mode, settings: without(settings, "seed", ...WRITING) };
  return withGame({ ...here, mode, settings });
}

/** Adds what the player has written on this problem so far. */
export function withGame(bare: Address): Address {
  const writing = only(gameOf(bare.problem)?.settings ?? [], ...WRITING);
  return { ...bare, settings: [...without(bare.settings, ...WRITING), ...writing] };
}

export function travel(to: Address) {
  go(to, "push", { ...inMind(), moves: gameOf(to.problem)?.moves });
}

function gameOf(problem: Statement) {
  return inMind().games?.find((game) => isSame(game.problem, problem));
}
