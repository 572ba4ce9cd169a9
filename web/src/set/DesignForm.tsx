import { CHESSBOARD } from "../address/address";
import { act } from "../address/changes";
import { has, isSame, valueOf, withValues, without } from "../address/statement";
import { changeSettings, go, setting, settings } from "../address/store";
import { CONTROLS } from "../library/wording";
import { DIFFICULTIES, SYMMETRIES } from "../problem/choices";
import { withFittingMarks } from "../problem/fitting";
import { Button } from "../ui/actions";
import { Checkbox, Segments, Select, TextField } from "../ui/fields";
import { KINDS, type Kind, MOST_PUZZLES, blankProblem, designOf, puzzleCount, usualHeading } from "./design";

const MOST_WALLS = 99;

const set = (option: string) => (value: string) => act(() => changeSettings({ [option]: value }));

/** A board that the user has shaped stays, and only its moves change. */
async function choose(kind: Kind) {
  const board = blankProblem.value;
  const isUntouched = [CHESSBOARD, ...KINDS.map((each) => each.problem)].some((usual) => isSame(usual, board));
  const shape = valueOf(kind.problem, "shape") ?? valueOf(board, "shape")?.replace("hex", "") ?? "";
  const moved = withValues(board, { piece: valueOf(kind.problem, "piece") ?? "", shape });
  const chosen = isUntouched || has(board, "graph") ? kind.problem : await withFittingMarks(moved, ["wall", "link"]);
  const kept = without(settings.value, "put", "note", "replace");
  go({ problem: chosen, settings: withValues(kept, { zip: kind.isZip && "yes" }) }, "push");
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
