import { useMemo } from "preact/hooks";

import { valuesOf } from "../address/statement";
import { problem as stated } from "../address/store";
import { Board } from "../board/Board";
import { Dot, Frame, Piece, Trail } from "../board/marks";
import { ask } from "../library/ask";
import type { Description } from "../library/protocol";
import { useJob } from "../library/useJob";
import { hasShortMoves, isLinePuzzle, pieceOf } from "../problem/traits";
import { Heading } from "../ui/Heading";
import { ModeLink } from "../ui/ModeLink";
import { Progress } from "../ui/Progress";
import { Controls } from "./Controls";
import { Standing } from "./Standing";
import { Game } from "./game";
import { useAdvice } from "./useAdvice";

/** Lets the user solve the problem. */
export function Play({ description }: { description: Description }) {
  const problem = stated.value;
  const game = useMemo(() => new Game(problem, description), [problem, description]);
  const [entries, next] = [game.entries.value, game.next.value];
  const blank = useJob((signal) => ask("draw", { problem }, signal), [problem]);
  const position = useJob((signal) => game.position(entries, next, signal), [game, entries, next]);
  const advice = useAdvice(game);

  const picture = advice.reason ?? blank.value;
  const { numbers = [], choices } = position.latest ?? {};
  const at = numbers.find(({ number }) => number === game.anchor.value)?.cell;
  const isKnight = !game.isPuzzle && pieceOf(problem) === "knight";
  const waypoints = valuesOf(problem, "via");

  const describe = (cell: string) => {
    const placed = numbers.find((number) => number.cell === cell);
    const waypoint = waypoints.includes(cell) ? `, waypoint ${waypoints.indexOf(cell) + 1}` : "";
    if (placed) return `${placed.isGiven ? "given " : ""}${placed.number}${waypoint}`;
    return `free${choices?.includes(cell) ? ", a move away" : ""}${waypoint}`;
  };

  return (
    <main class="workspace">
      <Heading title="Your move">{description.instruction}</Heading>
      <Standing game={game} job={position} />
      <div class="stage">
        <Controls game={game} />
        {picture ? (
          <Board
            picture={picture}
            isBusy={position.status === "starting"}
            describe={describe}
            onPick={(cell) => game.pick(cell)}
            onErase={(cell) => game.erase(cell)}
            onNumber={(number) => game.choose(number)}
            onDrag={hasShortMoves(problem) ? (cell) => game.drag(cell) : undefined}
          >
            {!advice.reason && (
              <>
                <Trail
                  picture={picture}
                  numbers={numbers}
                  isNumbered={!isLinePuzzle(problem)}
                  covered={isKnight ? at : undefined}
                />
                {choices?.map((cell) => (
                  <Dot key={cell} picture={picture} cell={cell} />
                ))}
                <Piece picture={picture} cell={at} isKnight={isKnight} />
                <Frame picture={picture} cell={advice.hint} kind="hint" />
              </>
            )}
          </Board>
        ) : (
          <div class="board-frame empty">
            <Progress job={blank} activity="Drawing" />
          </div>
        )}
      </div>
      <div class="side">
        {advice.panel}
        <p class="muted">
          For another game, change the board in <ModeLink mode="explore" />, make a puzzle in <ModeLink mode="set" /> or
          pick one from the <ModeLink mode="gallery" />.
        </p>
      </div>
    </main>
  );
}
