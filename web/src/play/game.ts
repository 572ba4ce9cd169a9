// A game in progress, in which cells get numbers. The library judges them, and this only says what a click means.

import { type ReadonlySignal, computed, signal } from "@preact/signals";

import { unlessLeft } from "../address/changes";
import { ask } from "../library/ask";
import type { Description, Entry, GameKind, Statement } from "../library/protocol";
import { Gesture, entries } from "./history";

/** Each method must run after those before it have ended, as `attempt` sees to. */
export abstract class Game {
  abstract readonly kind: GameKind;
  /** The placed number that the player is at. */
  abstract readonly anchor: ReadonlySignal<number | undefined>;
  /** The number that a click on a cell with a dot places. */
  abstract readonly next: ReadonlySignal<number | undefined>;

  readonly cursor = signal<string | undefined>(undefined);
  /** The cell of each number, whether given or the player's. */
  readonly cells = computed(
    () => new Map([...entries.value, ...this.description.given].map(([cell, number]) => [number, cell])),
  );
  protected gesture = new Gesture();
  protected holes = new Set<string>();

  constructor(
    readonly problem: Statement,
    readonly description: Description,
  ) {}

  abstract pick(cell: string): Promise<void>;
  abstract erase(cell: string): void;
  abstract beginStroke(cell: string): Promise<void>;
  abstract continueStroke(cell: string): Promise<void>;

  /** The blank board, from which the game also learns where the holes are. */
  async draw(signal: AbortSignal) {
    const picture = await ask("draw", { problem: this.problem }, signal);
    this.holes = new Set(picture.cells.flatMap(([cell, , , isHole]) => (isHole ? cell : [])));
    return picture;
  }

  position(placed: readonly Entry[], next?: number, signal?: AbortSignal) {
    return ask("play", { problem: this.problem, entries: placed, next }, signal);
  }

  numberAt(cell: string | undefined): number | undefined {
    return [...entries.value, ...this.description.given].find(([own]) => own === cell)?.[1];
  }

  /** Adds a number, such as a hint's, as a move of its own. */
  enter(entry: Entry) {
    new Gesture().write({ entries: [...entries.value, entry] });
  }

  /** Keeps some of the player's numbers, as a move of its own. */
  keep(stays: (entry: Entry) => boolean) {
    new Gesture().write({ entries: entries.value.filter(stays) });
  }

  /** The position that a move would make, for the move to wait on. */
  protected judged(placed: readonly Entry[], next?: number) {
    return unlessLeft(this.position(placed, next));
  }

  /** Whether the number belongs on the board, and is not among these. */
  protected isMissing(number: number, placed = entries.value): boolean {
    const { cells, given } = this.description;
    return number >= 1 && number <= cells && [...placed, ...given].every(([, own]) => own !== number);
  }

  /**
   * The entries that take a stroke on to a free cell. A stroke that cuts a corner misses a cell, which is filled in
   * if only one fits.
   */
  protected async leadingTo(
    cell: string,
    placed: readonly Entry[],
    number: number,
    direction: number,
  ): Promise<Entry[]> {
    const { choices } = await this.judged(placed, number);
    if (!choices || choices.includes(cell)) return [[cell, number]];
    const after = number + direction;
    if (!this.isMissing(after, placed)) return [];
    const corners: Entry[] = [];
    for (const corner of choices) {
      const beyond = await this.judged([...placed, [corner, number]], after);
      if (beyond.choices?.includes(cell)) corners.push([corner, number]);
    }
    return corners.length === 1 ? [...corners, [cell, after]] : [];
  }
}
