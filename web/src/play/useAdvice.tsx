import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { ask } from "../library/ask";
import type { Advice, Entry } from "../library/protocol";
import { useJob } from "../library/useJob";
import { Outcome } from "../ui/Outcome";
import { Progress } from "../ui/Progress";
import { Reason } from "../ui/Reason";
import { Button } from "../ui/actions";
import { listed, plural } from "../ui/words";
import type { Game } from "./game";
import { entries as written } from "./history";
import { PathGame } from "./pathGame";

/** More wrong numbers than this are only marked. */
const MOST_NAMED = 6;

const isAmong = (list: readonly Entry[]) => (entry: Entry) => list.some((other) => String(other) === String(entry));

/** Answers whether the game can be finished, with a hint or the mistakes. That lasts until the next entry. */
export function useAdvice(game: Game) {
  const [entries, { problem, kind }] = [written.value, game];
  const [question, setQuestion] = useState<{ entries: typeof entries; hints: number }>();
  const hints = question?.entries === entries ? question.hints : undefined;
  const wantsHint = Boolean(hints);
  const job = useJob(
    hints === undefined ? undefined : (signal) => ask("advise", { problem, entries, kind, wantsHint }, signal),
    [entries, wantsHint],
  );
  const advice = job.value;

  // A number that is wrong whatever the others are stays marked while they change.
  const [known, setKnown] = useState<Entry[]>([]);
  useLayoutEffect(() => {
    if (advice?.status === "lost" && advice.isAlwaysWrong) setKnown(advice.wrong);
  }, [advice]);
  const wrong = entries.filter(isAmong(advice?.status === "lost" ? advice.wrong : known));

  const steps = advice?.status === "open" ? advice.steps.slice(0, hints) : [];
  const asking = (more: number) => () => {
    setQuestion({ entries: written.value, hints: more && steps.length + 1 });
    if (job.status === "stopped" || job.status === "failed") job.restart();
  };
  // The buttons of an answer go away with it, so they hand the focus back. A move may be judged between the press
  // and the action, and the answer then no longer holds.
  const hintButton = useRef<HTMLButtonElement>(null);
  const andReturn = (action: () => void) => () => {
    hintButton.current?.focus({ preventScroll: true });
    if (written.value === entries) action();
  };

  // On a phone an answer appears below the board, and may be out of the window.
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (advice) section.current?.scrollIntoView({ block: "nearest" });
  }, [advice, hints]);

  const isWhole = advice?.status === "open" && steps.length === advice.steps.length;
  const panel = (
    <section class="panel help" aria-label="Help" ref={section}>
      <div class="row">
        <Button element={hintButton} onClick={asking(1)}>
          {steps.length > 0 && !isWhole ? "Next hint" : "Hint"}
        </Button>
        <Button onClick={asking(0)}>Am I right so far?</Button>
      </div>
      <div role="status" aria-label="Advice">
        <Progress job={job} activity="Looking ahead" />
        {advice?.status === "open" && (
          <Outcome tone="yes" title={steps.length > 0 ? "A hint" : "It can be finished"}>
            {steps.length > 0 && <p>{steps.at(-1)?.text}</p>}
            {isWhole && (
              <div class="row">
                {advice.cells.slice(0, MOST_NAMED).map((cell) => (
                  <Button key={cell} onClick={andReturn(() => game.enter([cell, advice.number]))}>
                    {kind === "numbers" ? `Put ${advice.number} at ${cell}` : `Play ${cell}`}
                  </Button>
                ))}
              </div>
            )}
          </Outcome>
        )}
        {advice?.status === "lost" && <Mistakes game={game} advice={advice} andReturn={andReturn} />}
      </div>
    </section>
  );
  return { panel, steps, wrong, reason: advice?.status === "lost" ? advice.argument?.picture : undefined };
}

interface MistakesProps {
  game: Game;
  advice: Advice & { status: "lost" };
  andReturn: (action: () => void) => () => void;
}

function Mistakes({ game, advice: { wrong, argument }, andReturn }: MistakesProps) {
  const [first] = wrong;
  const names = wrong.map(([cell, number]) => (game.kind === "line" ? `the move to ${cell}` : `${number} at ${cell}`));
  const later = written.value.filter(([, number]) => number >= (first?.[1] ?? 0)).length;
  return (
    <Outcome tone="no" title="It cannot be finished">
      {!first && <p>That is no fault of yours: the problem has no tour.</p>}
      {first && (
        <p>
          {wrong.length > MOST_NAMED
            ? `${wrong.length} numbers are wrong, and are marked red.`
            : `It went wrong with ${listed(names, "conjunction")}.`}
        </p>
      )}
      {argument && <Reason argument={argument} />}
      {first &&
        (game instanceof PathGame ? (
          <Button onClick={andReturn(() => game.erase(first[0]))}>Take back {plural(later, "move")}</Button>
        ) : (
          <Button onClick={andReturn(() => game.keep((entry) => !isAmong(wrong)(entry)))}>
            Erase {wrong.length === 1 ? "it" : "them"}
          </Button>
        ))}
    </Outcome>
  );
}
