import type { Answer, Requests, Statement } from "../library/protocol";

/** The request for the picture of an answer, or of the blank problem if there is nothing to draw. */
export function drawingOf(problem: Statement, answer?: Answer): Requests["draw"] {
  const reason = answer?.status === "impossible" ? answer : undefined;
  return {
    problem,
    answer: reason?.isDrawable === false ? undefined : answer?.json,
    labels: true,
    // Only the caption has the key to the colours and letters of weights.
    caption: reason?.kind === "weights",
  };
}
