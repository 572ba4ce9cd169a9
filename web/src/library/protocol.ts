// What the page asks of the library, and what it gets back. `wasm/src` states the same in Rust.

/** A problem as options with their values, such as `["size", "8x8"]` and `["hole", "a1"]`. A flag's value is empty. */
export type Statement = readonly (readonly [option: string, value: string])[];

/** A cell, and the number that a player gave it. */
export type Entry = readonly [cell: string, number: number];

export type Style = "line" | "numbers";

export interface Requests {
  read: {
    text: string;
    input?: string;
    heading?: string;
    piece?: string;
    free?: string;
    holeMark?: string;
    hex?: boolean;
    waypoints?: boolean;
    files?: [name: string, text: string][];
  };
  describe: { problem: Statement };
  draw: { problem: Statement; answer?: string; style?: Style; purpose?: "screen" | "file" | "thumbnail" };
  solve: { problem: Statement; seed?: number };
  count: { problem: Statement; upToSymmetry: boolean };
  encode: { problem: Statement; encoding: "step" | "edge" };
  play: { problem: Statement; entries: readonly Entry[]; next?: number };
  generate: { problem: Statement } & Design;
}

interface Replies {
  read: { problem: Statement; note: string };
  describe: Description;
  draw: Picture;
  solve: Answer;
  count: { count: string; engine: string };
  encode: string;
  play: Position;
  generate: { puzzles: Statement[]; sheet: string; key: string; shortfall: string | null };
}

export type Operation = keyof Requests;
export type Reply<O extends Operation> = Replies[O];
export type Result<T> = { Ok: T } | { Err: { kind: FailureKind; message: string } };

/** Bad input, a limit that leaves the answer unknown, or a bug. */
export type FailureKind = "input" | "limit" | "fault";

export interface Description {
  summary: string;
  instruction: string;
  cells: number;
  hasOptionalCells: boolean;
  given: number[];
}

export type Place = readonly [name: string, x: number, y: number, isHole: boolean];

export interface Picture {
  svg: string;
  /** The places of cells and tracks count from here. */
  origin: [number, number];
  cellSize: number;
  outline: [number, number][];
  cells: Place[];
}

export type Answer = { engine: string; isCrossChecked: boolean; json: string } & (
  | { status: "found"; tour: string[] }
  | { status: "impossible"; reason: string; isChecked: boolean; picture: Picture; legend: string | null; file: string }
);

export interface PlacedNumber {
  cell: string;
  number: number;
  isGiven: boolean;
  /** SVG path data for the move on to the following number. */
  track: string | null;
}

export interface Position {
  numbers: PlacedNumber[];
  choices: string[] | null;
  /** The problem of finishing the game. */
  rest: Statement;
  isSolved: boolean;
  /** What is wrong with a full board. */
  fault: string | null;
}

export interface Design {
  difficulty: string;
  pattern: string;
  waypoints: boolean;
  limit: number;
  seed: number;
  paper: string;
  heading: string;
}

/** A message to a worker. */
export interface Errand {
  module: WebAssembly.Module;
  request: string;
  megabytes: number;
}

/** A worker's message back: the JSON of a `Result`, and the size that its memory has reached. */
export interface Receipt {
  reply: string;
  bytes: number;
}
