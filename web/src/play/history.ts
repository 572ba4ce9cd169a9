// What the player has written, which is in the address, and how to undo it, which is in the browser's history.

import { computed } from "@preact/signals";

import { WRITING } from "../address/address";
import { only, splitClue, without } from "../address/statement";
import { type Memory, type Splice, go, memory, settings, stable } from "../address/store";
import type { Entry, Statement } from "../library/protocol";

const MOST_UNDONE = 1000;

/** The player's numbers in the order in which they were placed, and the pencil marks. */
export interface Writing {
  entries: readonly Entry[];
  notes: readonly Entry[];
}

const stated = stable(() => only(settings.value, ...WRITING));
const moves = computed(() => memory.value.moves ?? { done: [], undone: [] });

function listOf(option: string) {
  const options = stable(() => only(stated.value, option));
  return computed<readonly Entry[]>(() => options.value.map(([, value]) => splitClue(value)));
}

export const [entries, notes] = [listOf("put"), listOf("note")];
export const canUndo = computed(() => moves.value.done.length > 0);
export const canRedo = computed(() => moves.value.undone.length > 0);

/** A click, a stroke or a typed number. However often it writes, one Undo takes it back. */
export class Gesture {
  /** What was written when it began. */
  readonly before: Writing = { entries: entries.value, notes: notes.value };
  private readonly base = { stated: stated.value, moves: moves.value };
  private written = stated.value;

  /** Whether nothing else has been written since. */
  get isLatest(): boolean {
    return this.written === stated.value;
  }

  write(writing: Partial<Writing>) {
    const spell = (option: string, list: readonly Entry[]) => list.map((entry) => [option, entry.join("=")] as const);
    const now = [...spell("put", writing.entries ?? entries.value), ...spell("note", writing.notes ?? notes.value)];
    const splice = spliceBetween(this.base.stated, now);
    const isChange = splice.old.length + splice.now.length > 0;
    show(now, isChange ? { done: [...this.base.moves.done, splice].slice(-MOST_UNDONE), undone: [] } : this.base.moves);
    this.written = stated.value;
  }
}

export function undo() {
  const { done, undone } = moves.value;
  const last = done.at(-1);
  if (!last) return;
  show(stated.value.toSpliced(last.at, last.now.length, ...last.old), {
    done: done.slice(0, -1),
    undone: [...undone, last],
  });
}

export function redo() {
  const { done, undone } = moves.value;
  const next = undone.at(-1);
  if (!next) return;
  show(stated.value.toSpliced(next.at, next.old.length, ...next.now), {
    done: [...done, next],
    undone: undone.slice(0, -1),
  });
}

function show(options: Statement, moves: Memory["moves"]) {
  go({ settings: [...without(settings.value, ...WRITING), ...options] }, "replace", { moves });
}

function spliceBetween(old: Statement, now: Statement): Splice {
  const most = Math.min(old.length, now.length);
  const isKept = (index: number) => String(old.at(index)) === String(now.at(index));
  let [at, after] = [0, 0];
  while (at < most && isKept(at)) at += 1;
  while (at + after < most && isKept(-1 - after)) after += 1;
  return { at, old: old.slice(at, old.length - after), now: now.slice(at, now.length - after) };
}
