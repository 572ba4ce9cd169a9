import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

import { CHESSBOARD, type Mode } from "./address/address";
import { valueOf } from "./address/statement";
import { address, problem as stated } from "./address/store";
import { Explore } from "./explore/Explore";
import { Gallery } from "./gallery/Gallery";
import { ask } from "./library/ask";
import { useJob } from "./library/useJob";
import { Play } from "./play/Play";
import { SetPuzzles } from "./set/SetPuzzles";
import { Header } from "./ui/Header";
import { MODE_NAMES } from "./ui/ModeLink";
import { Notice } from "./ui/Notice";
import { Progress } from "./ui/Progress";
import { Link } from "./ui/actions";

export function App() {
  const { mode } = address.value;
  const title = valueOf(stated.value, "title");
  useEffect(() => {
    document.title = [title, MODE_NAMES[mode], "knightsat"].filter(Boolean).join(" · ");
  }, [mode, title]);

  // A new mode is a new page, which begins at its top.
  const shownMode = useRef(mode);
  useLayoutEffect(() => {
    if (shownMode.current !== mode) scrollTo(0, 0);
    shownMode.current = mode;
  }, [mode]);

  return (
    <>
      <Header />
      {mode === "gallery" ? <Gallery /> : <Workspace mode={mode} />}
      <footer>Everything runs on your device, and nothing is sent anywhere.</footer>
      <Notice />
    </>
  );
}

/** An address may hold anything, so the library reads it first. */
function Workspace({ mode }: { mode: Exclude<Mode, "gallery"> }) {
  const problem = stated.value;
  const job = useJob((signal) => ask("describe", { problem }, signal), [problem]);
  // The forms stay in place while the problem changes, so that they keep the focus.
  if (mode === "explore" && job.latest) return <Explore description={job.latest} />;
  if (mode === "set" && job.latest) return <SetPuzzles />;
  if (job.value) return <Play description={job.value} />;
  return (
    <main class="interlude">
      <h1 class={job.failure ? undefined : "unseen"}>
        {job.failure?.kind === "input" ? "This address cannot be opened" : "knightsat"}
      </h1>
      <div role="status">
        <Progress job={job} activity="Loading" />
      </div>
      {job.failure?.kind === "input" && (
        <Link class="button primary" to={() => ({ mode, problem: CHESSBOARD, settings: [] })}>
          Start from the chessboard
        </Link>
      )}
    </main>
  );
}
