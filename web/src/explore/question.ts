// What the address asks about its problem, and the library's answer to that.

import { has, wholeNumber } from "../address/statement";
import { problem, seed, setting } from "../address/store";
import { ask } from "../library/ask";
import type { Answer, Explanation, Statement, Total } from "../library/protocol";

const FIRST_SECONDS = 3;
const USUAL_SUM = "right(*)";

export type Question =
  | { kind: "tour"; seed: number }
  | { kind: "best"; goal: string; sum: string; seconds: number }
  | { kind: "count"; by: string; sum: string; upToSymmetry: boolean }
  | { kind: "explain" };

/**
 * It names its problem and its question, since it is shown for a moment after they have changed.
 * One that `isSecret` has a solution that is not to be seen yet.
 */
export type Finding = { problem: Statement; question: Question; isSecret?: boolean } & (
  | { answer: Answer; total?: undefined; explanation?: undefined }
  | { answer?: undefined; total: Total; explanation?: undefined }
  | { answer?: undefined; total?: undefined; explanation: Explanation }
  | { answer?: undefined; total?: undefined; explanation?: undefined }
);

export const tourOf = (found?: Finding) => (found?.answer?.status === "found" ? found.answer.tour : undefined);

export const goalIsSum = (goal: string) => goal === "minimise" || goal === "maximise";

/** The library knows the symmetries of boards only, and splits no count of classes. */
export const hasClasses = (by: string) => by === "" && !has(problem.value, "graph");

export function questionOf(): Question {
  const [sum, by] = [setting("sum") ?? USUAL_SUM, setting("by") ?? ""];
  switch (setting("ask")) {
    case "best":
      return {
        kind: "best",
        goal: setting("goal") ?? "longest",
        sum,
        seconds: wholeNumber(setting("seconds"), FIRST_SECONDS),
      };
    case "count":
      return { kind: "count", by, sum, upToSymmetry: hasClasses(by) && setting("classes") !== undefined };
    case "explain":
      return { kind: "explain" };
    default:
      return { kind: "tour", seed: seed.value };
  }
}

/** Leaves out what would show a solution at a glance. A walk-through stays, since it shows only the steps asked for. */
export function keptSecret(finding: Finding): Finding {
  const { problem, question, total, explanation } = finding;
  if (explanation?.status === "unique") return { ...finding, isSecret: true };
  const showsSolution = tourOf(finding) ?? total?.picture ?? explanation?.status === "many";
  return showsSolution && total?.count !== "0" ? { problem, question, isSecret: true } : finding;
}

export async function find(problem: Statement, question: Question, signal: AbortSignal): Promise<Finding> {
  const asked = { problem, question };
  switch (question.kind) {
    case "tour":
      return { ...asked, answer: await ask("solve", { problem, seed: question.seed }, signal) };
    case "best": {
      const { goal, sum, seconds } = question;
      const aim = goalIsSum(goal) ? { [goal]: sum } : { goal };
      return { ...asked, answer: await ask("solve", { problem, seeksBest: true, timeLimit: seconds, ...aim }, signal) };
    }
    case "count": {
      const { by, sum, upToSymmetry } = question;
      const split = by === "turns" ? { by: "turn(*)" } : by === "sum" ? { by: sum } : by ? { each: by } : {};
      return { ...asked, total: await ask("count", { problem, upToSymmetry, ...split }, signal) };
    }
    case "explain":
      return { ...asked, explanation: await ask("explain", { problem }, signal) };
  }
}
