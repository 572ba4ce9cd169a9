import { setting } from "../address/store";
import { ask } from "../library/ask";
import type { Description, Statement } from "../library/protocol";
import { type Job, useJob } from "../library/useJob";
import { type Finding, tourOf } from "./question";

/** A larger tour is always a line. */
const MOST_NUMBERED_CELLS = 2000;

/** The picture of a search's finding, or the blank board while there is none. */
export function usePicture(problem: Statement, { cells }: Description, search: Job<Finding>) {
  const hasStyles = cells <= MOST_NUMBERED_CELLS;
  const style = (["line", "numbers"] as const).find((name) => hasStyles && name === setting("style"));
  const drawingOf = (found?: Finding) => ({ problem: found?.problem ?? problem, tour: tourOf(found), style });
  const { answer, total } = search.value ?? {};
  const own = answer?.status === "impossible" ? answer.picture : total?.picture;
  // The blank board is drawn only if the answer keeps the user waiting.
  const job = useJob(
    search.status === "starting" ? undefined : async (signal) => own ?? ask("draw", drawingOf(search.value), signal),
    [problem, search.value, style],
  );
  return { job, drawingOf, style, hasStyles };
}
