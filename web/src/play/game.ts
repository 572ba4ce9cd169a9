// A game in progress. Its entries live in the address, and the library judges each one.
//
// Moving a piece and filling in a puzzle are one game, in which cells get numbers. They differ only in
// which number comes next: the lowest that is missing, or one that the player may choose.

import { computed, signal } from "@preact/signals";

import { has, splitClue, without } from "../address/statement";
import { attempt, go, settings, stable } from "../address/store";
import { ask } from "../library/ask";
import type { Description, Entry, Statement } from "../library/protocol";

const puts = stable(() => settings.value.filter(([option]) => option === "put"));

export class Game {
  readonly entries = computed<readonly Entry[]>(() => puts.value.map(([, value]) => splitClue(value)));
  /** Whether the player chooses the numbers. */
  readonly isPuzzle: boolean;

  private readonly placed = computed(
    () => new Set([...this.description.given, ...this.entries.value.map(([, number]) => number)]),
  );
  private readonly past = signal<(readonly Entry[])[]>([]);
  private readonly future = signal<(readonly Entry[])[]>([]);
  /** A placed number to go on from, and the number to place. */
  private readonly choice = signal<{ anchor?: number; next?: number }>({});

  /** The placed number that the player is at. */
  readonly anchor = computed(() => {
    if (this.isPuzzle) return this.choice.value.anchor ?? this.entries.value.at(-1)?.[1];
    return (this.next.value ?? this.description.cells + 1) - 1;
  });

  /** The number to place, unless the board is full. */
  readonly next = computed((): number | undefined => {
    if (!this.isPuzzle) return this.firstFreeAfter(0);
    const { next } = this.choice.value;
    const from = this.anchor.value ?? this.description.given[0] ?? 0;
    return next ?? this.freeBeside(from)[0] ?? this.firstFreeAfter(from) ?? this.firstFreeAfter(0);
  });

  readonly canRedo = computed(() => this.future.value.length > 0);
  readonly canUndo = computed(() => this.past.value.length > 0 || this.entries.value.length > 0);

  constructor(
    readonly problem: Statement,
    readonly description: Description,
  ) {
    this.isPuzzle = has(problem, "clue");
  }

  /** Gives a free cell the next number. The player goes on from a cell that has one, and a piece goes back to it. */
  pick(cell: string) {
    void attempt(async () => {
      const { numbers } = await this.position(this.entries.value);
      const number = numbers.find((placed) => placed.cell === cell)?.number;
      if (number === undefined) await this.place(cell);
      else if (this.isPuzzle) this.goOnFrom(number);
      else if (this.entries.value.some(([, own]) => own > number)) this.keep(([, own]) => own <= number);
    });
  }

  /** As `pick`, for a stroke. That passes over other cells without complaint, and takes back only one move. */
  drag(cell: string) {
    void attempt(async () => {
      const { numbers, choices } = await this.position(this.entries.value, this.next.value);
      const number = numbers.find((placed) => placed.cell === cell)?.number;
      if (number === undefined) {
        if (choices?.includes(cell) ?? true) await this.place(cell);
      } else if (this.isPuzzle) this.choice.value = { anchor: number };
      else if (number + 1 === this.anchor.value) this.keep(([, own]) => own <= number);
    });
  }

  /** Removes a number of the player's. A piece cannot leave a gap, so its later moves go too. */
  erase(cell: string) {
    void attempt(() => {
      const number = this.entries.value.find(([own]) => own === cell)?.[1];
      if (number === undefined) return;
      this.keep(([, own]) => (this.isPuzzle ? own !== number : own < number));
      this.choice.value = { next: number };
    });
  }

  /** Chooses a number, or the nearest missing one in that direction. */
  choose(wanted: number, direction: 1 | -1 = 1) {
    let next = wanted;
    while (this.placed.value.has(next)) next += direction;
    if (this.isFree(next)) this.choice.value = { ...this.choice.value, next };
  }

  /** Keeps that many of the first entries. */
  rewind(length: number) {
    void attempt(() => this.keep((_, index) => index < length));
  }

  /** After a reload, only the order of the entries is known. */
  undo() {
    void attempt(() => {
      if (!this.canUndo.value) return;
      this.future.value = [...this.future.value, this.entries.value];
      this.show(this.past.value.at(-1) ?? this.entries.value.slice(0, -1));
      this.past.value = this.past.value.slice(0, -1);
    });
  }

  redo() {
    void attempt(() => {
      const entries = this.future.value.at(-1);
      if (!entries) return;
      this.past.value = [...this.past.value, this.entries.value];
      this.future.value = this.future.value.slice(0, -1);
      this.show(entries);
    });
  }

  position(entries: readonly Entry[], next?: number, signal?: AbortSignal) {
    return ask("play", { problem: this.problem, entries, next }, signal);
  }

  private async place(cell: string) {
    if (this.next.value === undefined) return;
    const entries = [...this.entries.value, [cell, this.next.value] as const];
    await this.position(entries);
    this.commit(entries);
  }

  /** Picking the same number again turns from counting up to counting down. */
  private goOnFrom(anchor: number) {
    const [first, second] = this.freeBeside(anchor);
    const turns = this.anchor.value === anchor && this.next.value === first;
    this.choice.value = { anchor, next: turns ? second : first };
  }

  private keep(stays: (entry: Entry, index: number) => boolean) {
    this.commit(this.entries.value.filter(stays));
  }

  private commit(entries: readonly Entry[]) {
    this.past.value = [...this.past.value, this.entries.value];
    this.future.value = [];
    this.show(entries);
  }

  private show(entries: readonly Entry[]) {
    this.choice.value = {};
    const stated = entries.map(([cell, number]) => ["put", `${cell}=${number}`] as const);
    go({ settings: [...without(settings.value, "put"), ...stated] }, "replace");
  }

  private isFree(number: number): boolean {
    return number >= 1 && number <= this.description.cells && !this.placed.value.has(number);
  }

  private freeBeside(number: number): number[] {
    return [number + 1, number - 1].filter((beside) => this.isFree(beside));
  }

  private firstFreeAfter(number: number): number | undefined {
    let next = number + 1;
    while (this.placed.value.has(next)) next += 1;
    return this.isFree(next) ? next : undefined;
  }
}
