import { type Mode, formatAddress } from "../address/address";
import { address } from "../address/store";

export const MODE_NAMES: Record<Mode, string> = { explore: "Explore", play: "Play", set: "Set", gallery: "Gallery" };

/** Leads to a mode with the problem and the settings as they are. */
export function ModeLink({ mode }: { mode: Mode }) {
  return (
    <a href={formatAddress({ ...address.value, mode })} aria-current={mode === address.value.mode ? "page" : undefined}>
      {MODE_NAMES[mode]}
    </a>
  );
}
