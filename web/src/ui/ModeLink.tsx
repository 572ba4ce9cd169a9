import type { Mode } from "../address/address";
import { destination, travel } from "../address/modes";
import { address } from "../address/store";
import { Link } from "./actions";

export const MODE_NAMES: Record<Mode, string> = { explore: "Explore", play: "Play", set: "Set", gallery: "Gallery" };

export function ModeLink({ mode }: { mode: Mode }) {
  return (
    <Link to={() => destination(mode)} onFollow={travel} isCurrent={mode === address.value.mode}>
      {MODE_NAMES[mode]}
    </Link>
  );
}
