/** Digits that follow within this time make one number. */
const TYPING_MS = 2000;

/** Joins the digits that are typed at one cell into a number. */
export class Digits {
  private last?: { cell: string; number: number; at: number };

  constructor(private readonly most: number) {}

  /** A digit that would make the number too large begins a new one. It was typed `at` that time, in milliseconds. */
  add(digit: number, cell: string, at: number): { number: number; isContinued: boolean } {
    const { last } = this;
    const joined = last?.cell === cell && at - last.at < TYPING_MS ? 10 * last.number + digit : Infinity;
    const isContinued = joined <= this.most;
    this.last = { cell, number: isContinued ? joined : digit, at };
    return { number: this.last.number, isContinued };
  }

  end() {
    this.last = undefined;
  }
}
