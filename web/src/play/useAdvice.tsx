import { useState } from "preact/hooks";

import { ask } from "../library/ask";
import type { Entry } from "../library/protocol";
import { useJob } from "../library/useJob";
import { Evidence } from "../ui/Evidence";
import { Outcome } from "../ui/Outcome";
import { Progress } from "../ui/Progress";
import { plural } from "../ui/words";
import type { Game } from "./game";

async function finish(game: Game, entries: readonly Entry[], signal: AbortSignal) {
  const { rest } = await game.position(entries, undefined, signal);
  return ask("solve", { problem: rest }, signal);
}

/** The most of a lost game's first entries that can be finished, or -1. No later entry undoes a mistake. */
async function soundLength(game: Game, entries: readonly Entry[], signal: AbortSignal): Promise<number> {
  let [sound, lost] = [-1, entries.length];
  while (lost - sound > 1) {
    const middle = Math.floor((sound + lost) / 2);
    const answer = await finish(game, entries.slice(0, middle), signal);
    if (answer.status === "found") sound = middle;
    else lost = middle;
  }
  return sound;
}

/** Answers whether the game can be finished, with a next move or the reason why not. It lasts until the next entry. */
export function useAdvice(game: Game) {
  const entries = game.entries.value;
  const [question, setQuestion] = useState<{ entries: typeof entries; wants: "verdict" | "move" | "mistake" }>();
  const wants = question?.entries === entries ? question.wants : undefined;

  const verdict = useJob(wants && ((signal) => finish(game, entries, signal)), [entries]);
  const answer = verdict.value;
  const mistake = useJob(wants === "mistake" ? (signal) => soundLength(game, entries, signal) : undefined, [entries]);

  const asking = (wanted: NonNullable<typeof wants>) => () => {
    setQuestion({ entries, wants: wanted });
    if (verdict.status === "stopped" || verdict.status === "failed") verdict.restart();
  };

  const next = game.next.value;
  const hint = wants === "move" && answer?.status === "found" && next ? answer.tour[next - 1] : undefined;
  const [sound, wrong] = [mistake.value, entries[mistake.value ?? -1]];

  const panel = (
    <section class="panel" aria-labelledby="advice">
      <h2 id="advice">Need help?</h2>
      <div class="row">
        <button onClick={asking("verdict")}>Can it be finished?</button>
        <button onClick={asking("move")} disabled={next === undefined}>
          Show a move
        </button>
      </div>
      <div role="status" aria-label="Advice">
        <Progress job={verdict} activity="Looking ahead" />
        {answer?.status === "found" && (
          <Outcome tone="yes" title="It can be finished">
            {hint !== undefined && (
              <div class="row">
                <p>{game.isPuzzle ? `${next ?? ""} can go at ${hint}.` : `Go to ${hint}.`}</p>
                <button onClick={() => game.pick(hint)}>Play {hint}</button>
              </div>
            )}
            <Evidence answer={answer} />
          </Outcome>
        )}
        {answer?.status === "impossible" && (
          <Outcome tone="no" title="It cannot be finished">
            <Evidence answer={answer} />
            {entries.length > 0 && mistake.status === "idle" && (
              <button onClick={asking("mistake")}>Where did it go wrong?</button>
            )}
            {sound === -1 && <p>It was no fault of yours: the problem has no tour.</p>}
            {sound !== undefined && wrong && (
              <div class="row">
                <p>{`It went wrong with ${wrong[1]} at ${wrong[0]}.`}</p>
                <button onClick={() => game.rewind(sound)}>Take back {plural(entries.length - sound, "move")}</button>
              </div>
            )}
          </Outcome>
        )}
        <Progress job={mistake} activity="Looking back" />
      </div>
    </section>
  );
  return { panel, hint, reason: answer?.status === "impossible" && answer.isChecked ? answer.picture : undefined };
}
