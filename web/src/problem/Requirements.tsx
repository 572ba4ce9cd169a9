// Optional cells and requirements: the common ones as ticks, and any other as text.

import { editProblem } from "../address/changes";
import { has, valuesOf, withValues } from "../address/statement";
import { problem } from "../address/store";
import { Disclosure } from "../ui/Disclosure";
import { Checkbox, TextField } from "../ui/fields";

const COMMON = [
  ["Never straight on", "straight(*) = 0"],
  ["No sharp turns", "acute(*) = 0"],
] as const;

const isSpelling = (one: string, other: string) => one.replaceAll(" ", "") === other.replaceAll(" ", "");

/** Puts a requirement in the place of another. Either may be empty. */
function replace(old: string, now: string) {
  const added = now.trim() ? [["require", now.trim()] as const] : [];
  return editProblem((stated) => {
    const at = stated.findIndex(([option, value]) => option === "require" && isSpelling(value, old));
    return at < 0 ? [...stated, ...added] : stated.toSpliced(at, 1, ...added);
  });
}

export function OptionalCells() {
  const cells = valuesOf(problem.value, "optional").join(" ");
  const set = (optional: string) => editProblem((now) => withValues(now, { optional: optional.trim() }));
  return (
    <>
      <Checkbox label="Any cell may be left out" value={cells === "*"} onChange={(isAny) => set(isAny ? "*" : "")} />
      {!["", "*"].includes(cells) && <TextField label="Optional cells" value={cells} onChange={set} />}
    </>
  );
}

export function Requirements() {
  const stated = valuesOf(problem.value, "require");
  const common = has(problem.value, "graph") ? [] : COMMON;
  const others = stated.filter((text) => !common.some(([, sum]) => isSpelling(text, sum)));
  return (
    <>
      {common.map(([label, sum]) => (
        <Checkbox
          key={sum}
          label={label}
          value={stated.some((text) => isSpelling(text, sum))}
          onChange={(isWanted) => (isWanted ? replace("", sum) : replace(sum, ""))}
        />
      ))}
      {/* A pasted loop puzzle has hundreds. */}
      <div class="requirements">
        {others.map((text, index) => (
          <TextField
            key={index}
            label={`Requirement ${index + 1}`}
            value={text}
            onChange={(now) => replace(text, now)}
          />
        ))}
      </div>
      <TextField label="Add a requirement" placeholder="turn(*) <= 48" value="" onChange={(now) => replace("", now)} />
      <SumHelp />
    </>
  );
}

export function SumHelp() {
  return (
    <Disclosure summary="What a sum can count">
      <p class="muted">
        <code>visit</code>, <code>end</code>, <code>turn</code>, <code>straight</code>, <code>acute</code>,{" "}
        <code>right</code> and <code>obtuse</code> count cells: all with <code>(*)</code>, or some with{" "}
        <code>(a1:d4 h8)</code>. <code>inside</code> and <code>border</code> count the moves within such cells, and into
        or out of them. There are also <code>move(a1-b3)</code> and <code>crossings</code>. Add them up, with factors
        such as <code>2*</code>. A requirement compares two sums by <code>&lt;=</code>, <code>=</code> or{" "}
        <code>&gt;=</code>.
      </p>
    </Disclosure>
  );
}
