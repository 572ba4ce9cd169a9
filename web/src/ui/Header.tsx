import { CHESSBOARD, type Mode, formatAddress } from "../address/address";
import { act } from "../address/changes";
import { address, notice } from "../address/store";
import { Paste } from "../problem/Paste";
import { Knight } from "./Knight";
import { MODE_NAMES, ModeLink } from "./ModeLink";
import { Link } from "./actions";

/** Safari takes a text only during the click, so it gets the promise of one. */
async function copyLink() {
  const isAccepted = act(() => undefined);
  const link = isAccepted.then((isReady) => {
    if (!isReady) throw new Error("the change before was refused");
    return new Blob([new URL(formatAddress(address.value), location.href).href], { type: "text/plain" });
  });
  try {
    await Promise.all([link, navigator.clipboard.write([new ClipboardItem({ "text/plain": link })])]);
    notice.value = { text: "The link is copied. It holds all that you see.", isError: false };
  } catch {
    const text = "The browser does not allow that here. Copy the address instead.";
    if (await isAccepted) notice.value = { text, isError: true };
  }
}

export function Header() {
  return (
    <header>
      <Link class="brand" to={() => ({ mode: "explore", problem: CHESSBOARD, settings: [] })}>
        <svg viewBox="-50 -50 100 100" aria-hidden="true">
          <Knight />
        </svg>
        knightsat
      </Link>
      <nav aria-label="Modes">
        {(Object.keys(MODE_NAMES) as Mode[]).map((mode) => (
          <ModeLink key={mode} mode={mode} />
        ))}
      </nav>
      <div class="row">
        <Paste />
        <button onClick={() => void copyLink()}>Copy link</button>
      </div>
    </header>
  );
}
