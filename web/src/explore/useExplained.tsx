import { useState } from "preact/hooks";

import { Frames, Steps, Trail } from "../board/marks";
import type { Description, Explanation, Picture, Statement } from "../library/protocol";
import { isLinePuzzle, isPuzzle } from "../problem/traits";
import { Disclosure } from "../ui/Disclosure";
import { Outcome } from "../ui/Outcome";
import { Button } from "../ui/actions";
import { Segments } from "../ui/fields";
import { listed } from "../ui/words";
import { useTrail } from "./useTrail";

/** The words of an explanation, and its marks on the blank board. A walk-through shows one step at a time. */
export function useExplained(problem: Statement, description: Description, explanation: Explanation | undefined) {
  // The steps that are shown, or which of two solutions.
  const [state, setState] = useState({ explanation, shown: 0 });
  const shown = state.explanation === explanation ? state.shown : 0;
  const show = (wanted: number) => setState({ explanation, shown: wanted });
  const trail = useTrail(problem, description, explanation?.status === "many" ? explanation.tours[shown] : undefined);

  switch (explanation?.status) {
    case undefined:
      return undefined;
    case "unique": {
      const { summary, steps, spare } = explanation;
      const words = (
        <Outcome tone="yes" title="One solution">
          <p>{shown === 0 ? summary : `Step ${shown} of ${steps.length}: ${steps[shown - 1]?.text ?? ""}`}</p>
          <Disclosure summary="Spare clues">
            <p>
              {spare.length > 0
                ? `Any one of these can go, though perhaps not two: ${listed(spare, "conjunction")}.`
                : "None is spare: without any one, there is a second solution."}
            </p>
          </Disclosure>
        </Outcome>
      );
      const controls = steps.length > 0 && (
        <div class="playback">
          <Button disabled={shown === 0} onClick={() => show(shown - 1)}>
            Back
          </Button>
          <Button class="primary" disabled={shown === steps.length} onClick={() => show(shown + 1)}>
            {shown === 0 ? "First step" : "Next step"}
          </Button>
          <input
            type="range"
            aria-label="Step"
            max={steps.length}
            value={shown}
            onInput={(event) => show(event.currentTarget.valueAsNumber)}
          />
        </div>
      );
      return {
        words,
        controls,
        marks: (picture: Picture) => <Steps picture={picture} steps={steps.slice(0, shown)} />,
      };
    }
    case "many": {
      const isNumbered = !isLinePuzzle(problem);
      const words = (
        <Outcome tone={isPuzzle(problem) ? "no" : "yes"} title="More than one solution">
          <p>{explanation.summary} That is marked in orange.</p>
        </Outcome>
      );
      const controls = (
        <Segments
          label="Solution"
          choices={[
            ["0", "First solution"],
            ["1", "Second solution"],
          ]}
          value={String(shown)}
          onChange={(which) => show(Number(which))}
        />
      );
      const marks = (picture: Picture) => (
        <>
          <Frames picture={picture} cells={explanation.cells} kind="marked" />
          <Trail picture={picture} numbers={trail ?? []} isNumbered={isNumbered} />
        </>
      );
      return { words, controls, marks };
    }
    case "impossible": {
      const { conflict, cells, suspects } = explanation;
      const words = (
        <Outcome tone="no" title="No solution">
          <p>
            {conflict} {cells.length > 0 ? "That is marked in orange." : "“A tour” gives the reason."}
          </p>
          {suspects.length > 0 && <p>It is enough to drop {listed(suspects, "disjunction")}.</p>}
        </Outcome>
      );
      return { words, marks: (picture: Picture) => <Frames picture={picture} cells={cells} kind="marked" /> };
    }
  }
}
