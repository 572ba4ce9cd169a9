import { useLayoutEffect, useState } from "preact/hooks";

import { has, wholeNumber } from "../address/statement";
import { editProblem, problem } from "../address/store";
import { clearAll, clearCell, toggleAtCell, toggleAtMove } from "../problem/marks";
import { Segments, TextField } from "../ui/fields";

const TOOLS = {
  start: ["Start", "Pick the first cell, or free it again."],
  end: ["End", "Pick the last cell, or free it again."],
  hole: ["Hole", "Pick a cell to remove it, or a hole to fill it."],
  clue: ["Clue", "Pick its cell."],
  via: ["Waypoint", "Pick cells for the tour to meet in that order."],
  wall: ["Wall", "Pick two cells to forbid the move between them."],
  link: ["Link", "Pick two cells to demand the move between them."],
} as const;

type Tool = keyof typeof TOOLS;

/** The tools that mark cells: their bar, what they do on the board, and the first cell of a half-placed mark. */
export function useTools(cells: number) {
  const offered = (Object.keys(TOOLS) as Tool[]).filter((name) => name !== "hole" || !has(problem.value, "graph"));
  const [wanted, setTool] = useState<Tool>("start");
  const tool = offered.includes(wanted) ? wanted : "start";
  const [number, setNumber] = useState(1);
  const [pending, setPending] = useState<string>();
  useLayoutEffect(() => setPending(undefined), [tool, problem.value]);

  const onPick = (cell: string) => {
    if (tool === "wall" || tool === "link") {
      setPending(pending === undefined ? cell : undefined);
      if (pending !== undefined && pending !== cell) void editProblem((now) => toggleAtMove(now, tool, pending, cell));
    } else {
      void editProblem((now) => toggleAtCell(now, [tool, tool === "clue" ? `${cell}=${number}` : cell], cell, cells));
    }
  };
  const onErase = (cell: string) => void editProblem((now) => clearCell(now, cell));
  const onNumber = (typed: number) => {
    setTool("clue");
    setNumber(typed);
  };

  const bar = (
    <div class="tools">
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
        <button
          disabled={clearAll(problem.value).length === problem.value.length}
          onClick={() => void editProblem(clearAll)}
        >
          Clear all
        </button>
      </div>
    </div>
  );
  return { bar, pending, keys: { onPick, onErase, onNumber } };
}
