import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import { editProblem } from "../address/changes";
import { has, wholeNumber, without } from "../address/statement";
import { problem, stable } from "../address/store";
import { Digits } from "../board/digits";
import { MARKS, clearAll, clearCell, markAt, toggleAtCell, toggleAtMove } from "../problem/marks";
import { Button } from "../ui/actions";
import { Segments, TextField } from "../ui/fields";

const TOOLS = {
  start: ["Start", "Pick the first cell, or free it again."],
  end: ["End", "Pick the last cell, or free it again."],
  hole: ["Hole", "Pick a cell to remove it, or a hole to fill it."],
  clue: ["Clue", "Pick its cell."],
  via: ["Waypoint", "Pick cells for the tour to meet in that order."],
  wall: ["Wall", "Pick two cells to forbid the move between them."],
  link: ["Link", "Pick two cells to demand the move between them."],
  optional: ["Optional", "Pick cells that the tour may leave out."],
} as const;

type Tool = keyof typeof TOOLS;

const unmarked = stable(() => without(problem.value, "title", ...MARKS));

/** The tools that mark cells: their bar, what they do on the board, and the first cell of a half-placed mark. */
export function useTools(cells: number) {
  const offered = (Object.keys(TOOLS) as Tool[]).filter((name) => name !== "hole" || !has(problem.value, "graph"));
  const [wanted, setTool] = useState<Tool>("start");
  const tool = offered.includes(wanted) ? wanted : "start";
  const [number, setNumber] = useState(1);
  const [pending, setPending] = useState<string>();
  // The mark before it may arrive late, so only another board drops it.
  useLayoutEffect(() => setPending(undefined), [tool, unmarked.value]);

  const [cursor, digits] = [useSignal<string>(), useMemo(() => new Digits(cells), [cells])];

  const onPick = (cell: string) => {
    digits.end();
    if (tool === "wall" || tool === "link") {
      setPending(pending === undefined ? cell : undefined);
      if (pending !== undefined && pending !== cell) void editProblem((now) => toggleAtMove(now, tool, pending, cell));
    } else {
      void editProblem((now) => toggleAtCell(now, markAt(tool, cell, number), cell, cells));
    }
  };
  const onErase = (cell: string) => void editProblem((now) => clearCell(now, cell));
  const onDigit = (digit: number, cell: string, at: number) => {
    setTool("clue");
    setNumber(digits.add(digit, cell, at).number);
  };

  const bar = (
    <div class="tools marking">
      <Segments
        label="What a click places"
        choices={offered.map((name) => [name, TOOLS[name][0]])}
        value={tool}
        onChange={(name) => setTool(name as Tool)}
      />
      <div class="row">
        {tool === "clue" && (
          <TextField
            label="Number"
            most={cells}
            value={String(number)}
            onChange={(text) => setNumber(wholeNumber(text, 1))}
          />
        )}
        <p class="muted">{pending === undefined ? TOOLS[tool][1] : `From ${pending} to…`}</p>
        <Button
          disabled={clearAll(problem.value).length === problem.value.length}
          onClick={() => void editProblem(clearAll)}
        >
          Clear all
        </Button>
      </div>
    </div>
  );
  return { bar, pending, keys: { cursor, onPick, onErase, onDigit } };
}
