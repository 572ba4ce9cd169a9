import { CHESSBOARD, type Mode, linkTo } from "../address/address";
import { notice } from "../address/store";
import { Paste } from "../problem/Paste";
import { Knight } from "./Knight";
import { MODE_NAMES, ModeLink } from "./ModeLink";

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    notice.value = { text: "The link is copied. It holds all that you see.", isError: false };
  } catch {
    notice.value = { text: "The browser does not allow that here. Copy the address instead.", isError: true };
  }
}

export function Header() {
  return (
    <header>
      <a class="brand" href={linkTo("explore", CHESSBOARD)}>
        <svg viewBox="-50 -50 100 100" aria-hidden="true">
          <Knight />
        </svg>
        knightsat
      </a>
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
