import { useState } from "preact/hooks";

import { inMind } from "../address/modes";
import { has, only, valueOf, valuesOf, without } from "../address/statement";
import { changeSettings, go, randomSeed, settings } from "../address/store";
import { ask } from "../library/ask";
import { Failure } from "../library/failure";
import type { Statement } from "../library/protocol";
import { useJob } from "../library/useJob";
import { DIFFICULTIES } from "../problem/choices";
import { isPuzzle } from "../problem/traits";
import { KINDS, blankOf, designOf } from "../set/design";
import { Progress } from "../ui/Progress";
import { Button } from "../ui/actions";
import { type Choices, Select } from "../ui/fields";
import { typeset } from "../ui/words";

const EMPTY_BOARD = "Knight, no clues";
const SIZES: Choices = [4, 5, 6, 7, 8, 9, 10, 12].map((side) => [`${side}x${side}`, typeset(`${side}x${side}`)]);
const GAMES: Choices = [...KINDS.map(({ name }) => name), EMPTY_BOARD].map((name) => [name, name]);

/** The board of the next game. A puzzle's walls and links were chosen for it, so they are chosen again. */
function boardOf(problem: Statement, kind: string, size: string): Statement {
  const own = isPuzzle(problem) ? without(blankOf(problem), "wall", "link") : blankOf(problem);
  const board = kind === "" ? own : (KINDS.find(({ name }) => name === kind)?.problem ?? [["size", "8x8"]]);
  if (size === "" || size === valueOf(board, "size")) return board;
  return [["size", size], ...only(board, "piece", "shape", "closed")];
}

/** A panel that chooses the next game, and a button that starts it. Back returns to this one. */
export function useNextGame(problem: Statement) {
  const [[kind, setKind], [size, setSize]] = [useState(""), useState("")];
  const [order, setOrder] = useState<object>();
  const isEmpty = kind === "" ? !isPuzzle(problem) : kind === EMPTY_BOARD;

  const puzzleOn = async (board: Statement, signal: AbortSignal) => {
    const again = (option: string) => (kind === "" ? valuesOf(problem, option).length : 0);
    const waypoints = KINDS.find(({ name }) => name === kind)?.isZip ?? (kind === "" && has(problem, "via"));
    const design = { difficulty: designOf().difficulty, waypoints, walls: again("wall"), links: again("link") };
    const request = { problem: board, ...design, except: [without(problem, "title")], limit: 1, seed: randomSeed() };
    const { puzzles, shortfall } = await ask("generate", request, signal);
    if (!puzzles[0]) throw new Failure("input", shortfall ?? "there is no other puzzle");
    return puzzles[0];
  };
  const start = async (signal: AbortSignal) => {
    const board = boardOf(problem, kind, size);
    const next = isEmpty ? board : await puzzleOn(board, signal);
    signal.throwIfAborted();
    go({ problem: next, settings: only(settings.value, "difficulty") }, "push", { ...inMind(), moves: undefined });
  };
  const job = useJob(order && start, [order]);

  const button = (
    <Button class="primary" onClick={() => setOrder({})}>
      {isEmpty ? "New game" : "Next puzzle"}
    </Button>
  );
  const panel = (
    <section class="panel" aria-labelledby="next-game">
      <h2 id="next-game">Another game</h2>
      <div class="columns">
        <Select label="Game" choices={[["", "Same"], ...GAMES]} value={kind} onChange={setKind} />
        <Select
          label="Size"
          choices={[["", kind === "" ? "Same" : "Usual"], ...SIZES]}
          value={size}
          disabled={kind === "" && has(problem, "graph")}
          onChange={setSize}
        />
        <Select
          label="Difficulty"
          choices={DIFFICULTIES}
          value={designOf().difficulty}
          disabled={isEmpty}
          onChange={(difficulty) => changeSettings({ difficulty })}
        />
      </div>
      <div class="row">{button}</div>
      <div role="status" aria-label="Next game">
        <Progress job={job} activity="Making a puzzle" />
      </div>
    </section>
  );
  return { button, panel };
}
