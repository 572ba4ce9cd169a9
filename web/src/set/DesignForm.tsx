import { CHESSBOARD } from "../address/address";
import { act, editProblem } from "../address/changes";
import { has, isSame, valueOf, withValues } from "../address/statement";
import { changeSettings, problem, seed, setting } from "../address/store";
import type { Statement } from "../library/protocol";
import { CONTROLS } from "../library/wording";
import { DIFFICULTIES, SYMMETRIES } from "../problem/choices";
import { MARKS } from "../problem/marks";
import { Button } from "../ui/actions";
import { Checkbox, Segments, Select, TextField } from "../ui/fields";
import { KINDS, type Kind, MOST_PUZZLES, designOf, puzzleCount, usualHeading } from "./design";

const MOST_WALLS = 99;

const set = (option: string) => (value: string) => act(() => changeSettings({ [option]: value }));

/** Only the moves change, unless there is no board that the user has chosen. */
function choose(kind: Kind) {
  const moved = (board: Statement) => {
    if (isSame(board, CHESSBOARD) || has(board, "graph")) return kind.problem;
    const shape = valueOf(kind.problem, "shape") ?? valueOf(board, "shape")?.replace("hex", "") ?? "";
    return withValues(board, { piece: valueOf(kind.problem, "piece") ?? "", shape });
  };
  const zip = kind.isZip ? "yes" : has(problem.value, "via") ? "no" : "";
  void editProblem(moved, MARKS, { zip, seed: String(seed.value) });
}

export function DesignForm() {
  const design = designOf();
  const count = (option: "walls" | "links") => (
    <TextField
      label={CONTROLS[option]}
      least={0}
      most={MOST_WALLS}
      value={String(design[option])}
      onChange={set(option)}
    />
  );
  return (
    <section class="panel" aria-labelledby="design-form">
      <h2 id="design-form">Puzzles</h2>
      <div class="row chips" role="group" aria-label="Kind of puzzle">
        {KINDS.map((kind) => (
          <Button key={kind.name} onClick={() => choose(kind)}>
            {kind.name}
          </Button>
        ))}
      </div>
      <Segments label="Difficulty" choices={DIFFICULTIES} value={design.difficulty} onChange={set("difficulty")} />
      <div class="columns">
        <TextField label={CONTROLS.limit} most={MOST_PUZZLES} value={String(puzzleCount())} onChange={set("limit")} />
        {count("walls")}
        {count("links")}
      </div>
      <div class="columns">
        <Select label={CONTROLS.pattern} choices={SYMMETRIES} value={design.pattern ?? ""} onChange={set("pattern")} />
        <Select
          label="Paper"
          choices={[
            ["a4", "A4"],
            ["letter", "Letter"],
          ]}
          value={setting("paper") ?? "a4"}
          onChange={set("paper")}
        />
      </div>
      <TextField
        label="Heading"
        value={setting("heading") ?? ""}
        placeholder={usualHeading()}
        onChange={set("heading")}
      />
      <Checkbox
        label={CONTROLS.waypoints}
        value={design.waypoints}
        onChange={(isZip) => set("zip")(isZip ? "yes" : "no")}
      />
    </section>
  );
}
