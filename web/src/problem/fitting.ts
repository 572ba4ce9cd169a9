// Which marks still fit after a change. Only the library knows, so it is asked about them by halves.

import { ask } from "../library/ask";
import { Failure } from "../library/failure";
import type { Statement } from "../library/protocol";

/** To ask about more marks than this would take too long, so they stay or go together. */
const MOST_SORTED_MARKS = 1000;

/** The problem without those marks of some kinds that the library refuses. Rejects if it is refused without them too. */
export async function withFittingMarks(problem: Statement, kinds: string[]): Promise<Statement> {
  const marks = problem.filter(([option]) => kinds.includes(option));
  if (marks.length > 0 && (await isAccepted(problem))) return problem;
  const leftOut = new Set(marks);
  const rest = () => problem.filter((option) => !leftOut.has(option));
  await ask("describe", { problem: rest() });
  const putBack = async (some: Statement) => {
    some.forEach((mark) => leftOut.delete(mark));
    if (await isAccepted(rest())) return;
    some.forEach((mark) => leftOut.add(mark));
    if (some.length === 1) return;
    await putBack(some.slice(0, some.length >> 1));
    await putBack(some.slice(some.length >> 1));
  };
  if (marks.length > 0 && marks.length <= MOST_SORTED_MARKS) await putBack(marks);
  return rest();
}

async function isAccepted(problem: Statement): Promise<boolean> {
  try {
    await ask("describe", { problem });
    return true;
  } catch (error) {
    if (Failure.of(error).kind !== "input") throw error;
    return false;
  }
}
