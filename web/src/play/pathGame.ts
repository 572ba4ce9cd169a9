import { computed } from "@preact/signals";

import { Failure } from "../library/failure";
import { isLinePuzzle } from "../problem/traits";
import { Game } from "./game";
import { Gesture, entries } from "./history";

/** A piece moves, or a line grows at its end. So the next number is always the lowest that is missing. */
export class PathGame extends Game {
  readonly kind = isLinePuzzle(this.problem) ? "line" : "piece";

  readonly anchor = computed(() => {
    let length = 0;
    while (this.cells.value.has(length + 1)) length += 1;
    return length;
  });
  readonly next = computed(() => (this.anchor.value < this.description.cells ? this.anchor.value + 1 : undefined));

  /** The number on the path at which a stroke has begun, until it leaves the path. */
  private fork?: number;

  /** Moves to a free cell, or back to the one before. A click on any other loses nothing. */
  async pick(cell: string) {
    const [number, next] = [this.numberAt(cell), this.next.value];
    if (number === undefined && next !== undefined) {
      const { numbers } = await this.judged([...entries.value, [cell, next]]);
      const fault = numbers.find((placed) => placed.cell === cell)?.fault;
      if (fault) throw new Failure("input", fault);
      this.enter([cell, next]);
    } else if (number === this.anchor.value - 1 && next !== undefined) this.goBackTo(number);
  }

  /** A path cannot have a gap, so the later moves go too. */
  erase(cell: string) {
    const number = entries.value.find(([own]) => own === cell)?.[1];
    if (number !== undefined) this.goBackTo(number - 1);
  }

  goBackTo(number: number) {
    this.keep(([, own]) => own <= number);
  }

  async beginStroke(cell: string) {
    const number = this.numberAt(cell);
    const isOnPath = number !== undefined && number < this.anchor.value;
    [this.gesture, this.fork] = [new Gesture(), isOnPath ? number : undefined];
    if (number === undefined) await this.continueStroke(cell);
  }

  /** It passes over other cells without complaint, and backwards takes the moves back one by one. */
  async continueStroke(cell: string) {
    const [number, end] = [this.numberAt(cell), this.anchor.value];
    const upTo = (last: number) => entries.value.filter(([, own]) => own <= last);
    if (number === undefined) {
      const from = this.fork ?? end;
      const added = from < this.description.cells ? await this.leadingTo(cell, upTo(from), from + 1, 1) : [];
      if (added.length === 0) return;
      this.gesture.write({ entries: [...upTo(from), ...added] });
      this.fork = undefined;
    } else if (this.fork !== undefined) this.fork = number < end ? number : undefined;
    else if (number === (entries.value.at(-1)?.[1] ?? 0) - 1 && this.next.value !== undefined) {
      this.gesture.write({ entries: upTo(number) });
    }
  }
}
