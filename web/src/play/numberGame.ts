import { computed, signal } from "@preact/signals";

import { Digits } from "../board/digits";
import type { Entry } from "../library/protocol";
import { Game } from "./game";
import { Gesture, entries, notes } from "./history";

const notAt = (cell: string) => (entry: Entry) => entry[0] !== cell;

function toggled(list: readonly Entry[], entry: Entry): Entry[] {
  const others = list.filter((other) => String(other) !== String(entry));
  return others.length < list.length ? others : [...others, entry];
}

/** A puzzle is filled in. The player types a cell's number, or picks a number and counts on from it by clicks. */
export class NumberGame extends Game {
  readonly kind = "numbers";
  readonly isPencilling = signal(false);
  /** The way that the player wants to count, where there is a choice. */
  readonly preferred = signal<1 | -1>(1);

  /** The number that was picked or placed last, and the way to count from it. */
  private readonly count = signal<{ from: number; direction: number } | undefined>(undefined);
  private readonly digits = new Digits(this.description.cells);
  /** The cell in which the latest gesture has written, so that typing there corrects it. */
  private target?: string;

  readonly direction = computed(() => this.count.value?.direction ?? this.preferred.value);

  /** A run of placed numbers is counted through, and the count goes back with one that is undone. */
  readonly anchor = computed(() => {
    const [count, cells] = [this.count.value, this.cells.value];
    if (!count) return undefined;
    let number = cells.has(count.from) ? count.from : count.from - count.direction;
    while (cells.has(number + count.direction)) number += count.direction;
    return cells.has(number) ? number : undefined;
  });

  readonly next = computed(() => {
    const next = (this.anchor.value ?? NaN) + this.direction.value;
    return this.isMissing(next) ? next : undefined;
  });

  /** A number is counted on from, the other way if it is picked again. A cell with a dot gets the next one. */
  async pick(cell: string) {
    const [number, next] = [this.numberAt(cell), this.next.value];
    this.endTyping();
    if (this.isPencilling.value) return;
    if (number !== undefined) {
      if (number === this.count.value?.from) this.turn(this.direction.value > 0 ? -1 : 1);
      else this.countFrom(number);
      return;
    }
    if (next !== undefined && (await this.judged(entries.value, next)).choices?.includes(cell)) {
      [this.gesture, this.target] = [new Gesture(), cell];
      this.place([[cell, next]]);
    } else this.count.value = undefined;
  }

  /** Writes the number that is being typed in the cell, or with the pencil adds or removes it there. */
  type(digit: number, cell: string, at: number) {
    if (this.holes.has(cell) || this.description.given.some(([own]) => own === cell)) return;
    if (!this.gesture.isLatest) this.endTyping();
    const { number, isContinued } = this.digits.add(digit, cell, at);
    if (number === 0) return;
    // A further digit corrects the number before it, and a first digit the number that a click has just counted.
    const corrects = this.target === cell && (isContinued || this.count.value !== undefined);
    if (!corrects) this.gesture = new Gesture();
    [this.target, this.count.value] = [cell, undefined];
    const { before } = this.gesture;
    if (this.isPencilling.value) this.gesture.write({ notes: toggled(before.notes, [cell, number]) });
    else this.gesture.write({ entries: [...before.entries.filter(notAt(cell)), [cell, number]] });
  }

  override enter(entry: Entry) {
    this.endTyping();
    super.enter(entry);
  }

  /** Removes the cell's number, or if it has none its pencil marks. */
  erase(cell: string) {
    this.endTyping();
    if (entries.value.every(notAt(cell))) new Gesture().write({ notes: notes.value.filter(notAt(cell)) });
    else this.keep(notAt(cell));
  }

  togglePencil() {
    this.endTyping();
    [this.isPencilling.value, this.count.value] = [!this.isPencilling.value, undefined];
  }

  turn(direction: 1 | -1) {
    this.preferred.value = direction;
    this.count.value &&= { ...this.count.value, direction };
  }

  async beginStroke(cell: string) {
    const number = this.numberAt(cell);
    this.endTyping();
    this.gesture = new Gesture();
    if (number === undefined) await this.continueStroke(cell);
    else if (number !== this.count.value?.from || this.next.value === undefined) this.countFrom(number);
  }

  /** It passes over other cells without complaint, and backwards takes its own numbers back one by one. */
  async continueStroke(cell: string) {
    const [number, next, direction] = [this.numberAt(cell), this.next.value, this.direction.value];
    const last = entries.value.slice(this.gesture.before.entries.length).at(-1);
    if (number === undefined && next !== undefined)
      this.place(await this.leadingTo(cell, entries.value, next, direction));
    else if (last && number === last[1] - direction) {
      this.gesture.write({ entries: entries.value.slice(0, -1) });
      this.count.value = { from: number, direction };
    }
  }

  private place(added: Entry[]) {
    const last = added.at(-1);
    if (!last) return;
    this.gesture.write({ entries: [...entries.value, ...added] });
    this.count.value = { from: last[1], direction: this.direction.value };
  }

  private countFrom(from: number) {
    const way = this.preferred.value;
    this.count.value = { from, direction: !this.isMissing(from + way) && this.isMissing(from - way) ? -way : way };
  }

  private endTyping() {
    this.digits.end();
    this.target = undefined;
  }
}
