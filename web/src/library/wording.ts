// The library's messages speak of the program's options and commands. A visitor has only the page's controls.

/** The labels of the controls that stand for an option. */
export const CONTROLS = {
  input: "Format",
  heading: "First line is a heading",
  free: "Free mark",
  "hole-mark": "Hole mark",
  piece: "Moves",
  shape: "Moves",
  waypoints: "Numbers give only an order (Zip)",
  wall: "Wall",
  via: "Waypoint",
  pattern: "Pattern of clues",
  walls: "Walls",
  links: "Links",
  limit: "How many",
  by: "Sum",
  minimise: "Sum",
  maximise: "Sum",
  each: "Show",
  "up-to-symmetry": "Up to symmetry",
  "mark-symmetry": "Up to symmetry",
} as const;

export const EMPTY_FIELDS = "Empty fields are free cells";

export const FORMATS = "grid model edges arcs adjacency matrix json graphml graph6 dot dimacs tsplib".split(" ");

/** The user's own text, which is between backticks; or an option with any value. */
const OPTION = new RegExp(
  `\`[^\`]*\`|(?<![^\\s(])--([a-z-]+)(?: (''|MARK|(?:yes|no|\\d|${FORMATS.join("|")})\\b))?`,
  "g",
);
const COMMAND = /`(?:solve|explain|verify|draw|list|show|encode|count)[^`]*` (?:says|checks|alone|writes|lays|draws)/;
/** A clause begins at a colon or a semicolon that is not between backticks. */
const CLAUSE = /(?=[:;] )(?=[^`]*(?:`[^`]*`[^`]*)*$)/;

/** Names a control in place of each option, and leaves out advice that cannot be followed here. */
export function inThePagesWords(message: string): string {
  const named = message.replace("`solve` says", "Explore says").replace(OPTION, nameControl);
  const isOfThePage = (clause: string) =>
    !COMMAND.test(clause) && ![...clause.matchAll(OPTION)].some(([, name]) => name);
  return (
    named
      .split(CLAUSE)
      .filter(isOfThePage)
      .join("")
      .replace(/^[:;] /, "") || "that cannot be done on this page"
  );
}

function nameControl(text: string, option?: string, value?: string): string {
  const label = (CONTROLS as Partial<Record<string, string>>)[option ?? ""];
  if (label === undefined) return text;
  if (value === "''") return `“${EMPTY_FIELDS}”`;
  return value === undefined || value === "MARK" ? `“${label}”` : `“${label}” set to ${value}`;
}
