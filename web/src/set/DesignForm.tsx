import { valueOf, withValues } from "../address/statement";
import { changeSettings, go, settings } from "../address/store";
import type { Design } from "../library/protocol";
import { SYMMETRIES } from "../problem/choices";
import { Checkbox, Segments, Select, TextField } from "../ui/fields";
import { KINDS, type Kind, MOST_PUZZLES } from "./design";

const set = (option: string) => (value: string) => changeSettings({ [option]: value });

function choose({ problem, isZip }: Kind) {
  go({ problem, settings: withValues(settings.value, { zip: isZip ? "yes" : "", put: "" }) }, "push");
}

export function DesignForm({ design }: { design: Design }) {
  return (
    <section class="panel" aria-labelledby="design-form">
      <h2 id="design-form">Puzzles</h2>
      <div class="row chips" role="group" aria-label="Start from a kind of puzzle">
        {KINDS.map((kind) => (
          <button key={kind.name} onClick={() => choose(kind)}>
            {kind.name}
          </button>
        ))}
      </div>
      <Segments
        label="Difficulty"
        choices={[
          ["easy", "Easy"],
          ["medium", "Medium"],
          ["hard", "Hard"],
        ]}
        value={design.difficulty}
        onChange={set("difficulty")}
      />
      <div class="columns">
        <TextField label="How many" most={MOST_PUZZLES} value={String(design.limit)} onChange={set("limit")} />
        <Select label="Pattern of clues" choices={SYMMETRIES} value={design.pattern} onChange={set("pattern")} />
      </div>
      <div class="columns">
        <TextField
          label="Heading"
          value={valueOf(settings.value, "heading") ?? ""}
          placeholder={design.heading}
          onChange={set("heading")}
        />
        <Select
          label="Paper"
          choices={[
            ["a4", "A4"],
            ["letter", "Letter"],
          ]}
          value={design.paper}
          onChange={set("paper")}
        />
      </div>
      <Checkbox
        label="Numbers give only an order (Zip)"
        value={design.waypoints}
        onChange={(isZip) => set("zip")(isZip ? "yes" : "no")}
      />
    </section>
  );
}
