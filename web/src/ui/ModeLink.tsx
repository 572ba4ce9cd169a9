import type { Address, Mode } from "../address/address";
import { withValues } from "../address/statement";
import { type Memory, address, memory } from "../address/store";
import { isPuzzle } from "../problem/traits";
import { Link } from "./actions";

export const MODE_NAMES: Record<Mode, string> = { explore: "Explore", play: "Play", set: "Set", gallery: "Gallery" };

/** Leads to a mode with the problem and the settings as they are. */
export function ModeLink({ mode }: { mode: Mode }) {
  return (
    <Link to={() => destination(mode)} memory={sheetInMind} isCurrent={mode === address.value.mode}>
      {MODE_NAMES[mode]}
    </Link>
  );
}

/** Set returns to the puzzles that it showed last, which may be on paper by now. */
export function sheetInMind(): Memory {
  return { sheet: address.value.mode === "set" ? address.value : memory.value.sheet };
}

function destination(mode: Mode): Address {
  const [here, { sheet }] = [address.value, sheetInMind()];
  if (mode === "set" && sheet) return sheet;
  const keepsSecret = here.mode === "play" && mode !== "play" && isPuzzle(here.problem);
  return {
    ...here,
    mode,
    settings: keepsSecret ? withValues(here.settings, { solution: "hidden", ask: "" }) : here.settings,
  };
}
