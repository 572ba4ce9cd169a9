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
    shape?: string;
    waypoints?: boolean;
    files?: [name: string, text: string][];
  };
  describe: { problem: Statement };
  draw: { problem: Statement; tour?: string[]; style?: Style; purpose?: "screen" | "file" | "thumbnail" };
  trace: { problem: Statement; tour: string[] };
  solve: { problem: Statement; seed?: number } & Partial<Goal>;
  encode: { problem: Statement; encoding: "step" | "edge" };
  count: { problem: Statement; upToSymmetry: boolean; by?: string; each?: string };
  explain: { problem: Statement };
  play: { problem: Statement; entries: readonly Entry[]; next?: number };
  advise: { problem: Statement; entries: readonly Entry[]; kind: GameKind; wantsHint: boolean };
  generate: { problem: Statement; except: Statement[]; limit: number; seed: number } & Design;
  lay: { puzzles: Statement[]; title?: string; paper: string };
}

interface Replies {
  read: { problem: Statement; note: string };
  describe: Description;
  draw: Picture;
  trace: (string | null)[];
  solve: Answer;
  encode: string;
  count: Total;
  explain: Explanation;
  play: Position;
  advise: Advice;
  generate: { puzzles: Statement[]; shortfall: string | null };
  lay: { sheet: string; key: string };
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
  given: Entry[];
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

/** What the best tour is best at, and the seconds that it may take. */
export interface Goal {
  seeksBest: boolean;
  goal: string;
  minimise: string;
  maximise: string;
  timeLimit: number;
}

export type Answer = { engine: string; isCrossChecked: boolean; json: string } & (
  { status: "found"; tour: string[]; record: Claim | null } | ({ status: "impossible" } & Argument)
);

/** How good the best tour is: it is "a tour with 45 turns", and none has "fewer than 45 turns". */
export interface Claim {
  value: string;
  beyond: string;
  isOptimal: boolean;
  isChecked: boolean;
}

/** Why there is no tour. */
export interface Argument {
  reason: string;
  isChecked: boolean;
  /** Whether the reason tells more than that a search has failed. */
  isReadable: boolean;
  picture: Picture;
  legend: [sample: string, meaning: string][];
  /** The picture with its caption. */
  file: string;
}

export interface Total {
  count: string;
  engine: string;
  rows: [valueOrPlace: string, count: string][];
  /** The heat map, and the same with its caption. */
  picture: Picture | null;
  file: string | null;
  json: string;
}

export type Explanation = { summary: string; file: string; json: string } & (
  | { status: "unique"; steps: Step[]; spare: string[] }
  | { status: "many"; tours: [string[], string[]]; cells: string[] }
  | { status: "impossible"; conflict: string; cells: string[]; suspects: string[] }
);

/** A deduction gives its cell a number, or draws or rules out the track between its two. Other words point at cells. */
export interface Step {
  text: string;
  cells: string[];
  number: number | null;
  track: string | null;
  isRuledOut: boolean;
  grounds: string[];
}

/** The player fills in numbers anywhere, draws a line through waypoints, or moves a piece. */
export type GameKind = "numbers" | "line" | "piece";

/** After the steps of a hint, the number may go in any of the cells. */
export type Advice =
  | { status: "open"; steps: Step[]; cells: string[]; number: number }
  | { status: "lost"; wrong: Entry[]; isAlwaysWrong: boolean; argument: Argument | null };

export interface PlacedNumber {
  cell: string;
  number: number;
  isGiven: boolean;
  /** SVG path data for the move on to the following number. */
  track: string | null;
  /** How it plainly breaks the rules. */
  fault?: string | null;
}

export interface Position {
  numbers: PlacedNumber[];
  choices: string[] | null;
  isSolved: boolean;
  /** What is wrong with a full board. */
  fault: string | null;
}

export interface Design {
  difficulty: string;
  waypoints: boolean;
  pattern?: string;
  walls: number;
  links: number;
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
