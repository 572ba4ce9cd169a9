import type { FailureKind } from "./protocol";

/** Why a request has no reply, in a sentence for the user. */
export class Failure extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
  ) {
    super(asSentence(message));
  }

  static of(error: unknown): Failure {
    return error instanceof Failure ? error : new Failure("fault", String(error));
  }
}

/** The library writes clauses. One that begins with a cell, such as `a1`, keeps its small letter. */
export function asSentence(clause: string): string {
  const text = clause.replace(/^[a-z](?=[a-z]*\s)/, (letter) => letter.toUpperCase());
  return /[.?]$/.test(text) ? text : `${text}.`;
}
