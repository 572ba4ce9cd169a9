import { signal } from "@preact/signals";

import { has } from "../address/statement";
import { changeSettings, problem, seed } from "../address/store";
import { asSentence } from "../library/failure";
import type { Answer, Claim, Statement } from "../library/protocol";
import { Disclosure } from "../ui/Disclosure";
import { Outcome } from "../ui/Outcome";
import { Reason } from "../ui/Reason";
import { Button } from "../ui/actions";
import { plural } from "../ui/words";
import type { Finding } from "./question";

/** A search for the best tour that goes on takes this many times as long. */
const LONGER = 5;

/** It stands in place of an answer that would give a player's puzzle away. */
export function Secret() {
  return (
    <Outcome tone="yes" title="It has a solution">
      <p>That stays hidden, so as not to spoil your game.</p>
      <Button onClick={() => changeSettings({ solution: "" })}>Show the solution</Button>
    </Outcome>
  );
}

/** Whether there is a tour, or how good the best one is. */
export function Verdict({ finding: { problem, question, answer } }: { finding: Finding & { answer: Answer } }) {
  if (answer.status === "impossible") {
    return (
      <Outcome tone="no" title="No tour exists">
        <Reason argument={answer} />
        <Evidence answer={answer} />
      </Outcome>
    );
  }
  if (answer.record && question.kind === "best") {
    return <Record answer={answer} record={answer.record} seconds={question.seconds} />;
  }
  const length = has(problem, "graph")
    ? plural(answer.tour.length, "vertex", "vertices")
    : plural(answer.tour.length, "cell");
  return (
    <Outcome tone="yes" title={`A tour of ${length}`}>
      <p>{has(problem, "closed") && "It ends one move from where it began. "}Every move has been checked.</p>
      <Another tour={answer.tour} asked={{ problem, seed: question.kind === "tour" ? question.seed : 0 }} />
      <Evidence answer={answer} />
    </Outcome>
  );
}

function Record({ answer, record, seconds }: { answer: Answer; record: Claim; seconds: number }) {
  return (
    <Outcome tone={record.isOptimal ? "yes" : "unknown"} title={asSentence(record.value).slice(0, -1)}>
      <p>
        {record.isOptimal
          ? `This is the best there is: none has ${record.beyond}.`
          : `This is the best that was found in ${seconds} s. A better one may exist, but none has ${record.beyond}.`}
      </p>
      {!record.isOptimal && (
        <Button onClick={() => changeSettings({ seconds: String(LONGER * seconds) })}>
          Search for {LONGER * seconds} s
        </Button>
      )}
      <Evidence answer={answer} />
    </Outcome>
  );
}

/** Who gave the answer, and what vouches for it. */
function Evidence({ answer }: { answer: Answer }) {
  const record = answer.status === "found" ? answer.record : null;
  const support = [
    answer.status === "found" || answer.isChecked
      ? "It has passed the checker."
      : "It is the word of a finished search.",
    answer.isCrossChecked && "A second engine agrees.",
    record && (record.isChecked ? "So has its bound." : "Its bound is the word of a search."),
    answer.status === "impossible" && !answer.isReadable && answer.reason,
  ];
  return (
    <Disclosure summary="How it was found">
      <p class="muted">
        Engine: <code>{answer.engine}</code>. {support.filter(Boolean).join(" ")}
      </p>
    </Disclosure>
  );
}

/** The tour in view when another was last asked for. It outlasts the verdict, which a slow search hides. */
const replaced = signal<{ problem: Statement; tour: string[]; nextSeed: number } | undefined>(undefined);

/** A new seed may give the same tour, which would look as if nothing had happened. Back returns to the one before. */
function Another({ tour, asked }: { tour: string[]; asked: { problem: Statement; seed: number } }) {
  const before = replaced.value;
  const isNextSearch = before?.problem === asked.problem && before.nextSeed === asked.seed;
  const isRepeated = isNextSearch && isSameTour(before.tour, tour, has(problem.value, "closed"));
  const lookAgain = () => {
    const nextSeed = seed.value + 1;
    replaced.value = { problem: asked.problem, tour, nextSeed };
    changeSettings({ seed: String(nextSeed) }, "push");
  };
  return (
    <>
      {isRepeated && <p>This search found the same tour. Count shows whether it is the only one.</p>}
      <Button onClick={lookAgain}>Look for another</Button>
    </>
  );
}

/** A tour is the same backwards, and a closed one from any cell. */
function isSameTour(one: string[], other: string[], isClosed: boolean): boolean {
  if (one.length !== other.length) return false;
  const first = other.indexOf(one[0] ?? "");
  const at = (step: number) => (isClosed ? other.at(step % other.length) : other[step]);
  return [1, -1].some((direction) => one.every((cell, step) => cell === at(first + direction * step)));
}
