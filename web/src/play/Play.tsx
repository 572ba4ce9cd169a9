import { useMemo } from "preact/hooks";

import { attempt } from "../address/changes";
import { has, valuesOf } from "../address/statement";
import { problem as stated } from "../address/store";
import { Board } from "../board/Board";
import { Dot, Frame, Frames, Notes, Piece, Steps, Trail } from "../board/marks";
import type { Description, Picture } from "../library/protocol";
import { useJob } from "../library/useJob";
import { hasShortMoves, pieceOf } from "../problem/traits";
import { Heading } from "../ui/Heading";
import { Progress } from "../ui/Progress";
import { Controls, Keypad } from "./Controls";
import { Standing } from "./Standing";
import { entries, notes } from "./history";
import { NumberGame } from "./numberGame";
import { PathGame } from "./pathGame";
import { useAdvice } from "./useAdvice";
import { useNextGame } from "./useNextGame";
import { useShortcuts } from "./useShortcuts";

/** Lets the user solve the problem. */
export function Play({ description }: { description: Description }) {
  const problem = stated.value;
  const game = useMemo(() => new (has(problem, "clue") ? NumberGame : PathGame)(problem, description), [description]);
  const [placed, next] = [entries.value, game.next.value];
  const blank = useJob((signal) => game.draw(signal), [game]);
  const position = useJob((signal) => game.position(placed, next, signal), [game, placed, next]);
  const [advice, another] = [useAdvice(game), useNextGame(problem)];
  useShortcuts(game);

  const picture = advice.reason ?? blank.value;
  const { numbers = [], choices, isSolved } = position.latest ?? {};
  const waypoints = valuesOf(problem, "via");
  const pencilled = notes.value.filter(([cell]) => game.numberAt(cell) === undefined);
  const wrong = [...advice.wrong.map(([cell]) => cell), ...numbers.flatMap(({ cell, fault }) => (fault ? cell : []))];

  const describe = (cell: string) => {
    const number = numbers.find((each) => each.cell === cell);
    const marks = pencilled.flatMap(([own, note]) => (own === cell ? note : []));
    return [
      number ? `${number.isGiven ? "given " : ""}${number.number}` : "free",
      wrong.includes(cell) && "wrong",
      choices?.includes(cell) && "a move away",
      waypoints.includes(cell) && `waypoint ${waypoints.indexOf(cell) + 1}`,
      marks.length > 0 && `pencilled ${marks.join(" ")}`,
    ]
      .filter(Boolean)
      .join(", ");
  };

  const marks = (picture: Picture) => {
    const at = isSolved && game.kind !== "piece" ? undefined : game.cells.value.get(game.anchor.value ?? 0);
    const isKnight = game.kind === "piece" && pieceOf(problem) === "knight";
    const hinted = advice.steps.flatMap(({ cells, number }) => (number === null ? [] : cells));
    const isWrittenOn = (cell: string) =>
      has(problem, "graph") || waypoints.includes(cell) || pencilled.some(([own]) => own === cell);
    return (
      <>
        <Frame picture={picture} cell={game.cursor.value === at ? undefined : game.cursor.value} kind="focused" />
        <Frames picture={picture} cells={wrong} kind="wrong" />
        <Steps picture={picture} steps={advice.steps} />
        <Notes picture={picture} notes={pencilled.filter(([cell]) => !hinted.includes(cell))} />
        <Trail
          picture={picture}
          numbers={numbers}
          isNumbered={game.kind !== "line"}
          covered={isKnight ? at : undefined}
        />
        {choices
          ?.filter((cell) => !hinted.includes(cell))
          .map((cell) => (
            <Dot key={cell} picture={picture} cell={cell} isRing={isWrittenOn(cell)} />
          ))}
        <Piece picture={picture} cell={at} isKnight={isKnight} />
      </>
    );
  };

  const isPencilling = game instanceof NumberGame && game.isPencilling.value;
  const strokes = {
    hasDiagonals: pieceOf(problem) === "king",
    onBegin: (cell: string) => void attempt(() => game.beginStroke(cell)),
    onEnter: (cell: string) => void attempt(() => game.continueStroke(cell)),
  };

  return (
    <main class="workspace play">
      <Heading title="Your move">
        <p>{description.instruction}</p>
      </Heading>
      <Standing game={game} job={position}>
        {another.button}
      </Standing>
      <div class="stage">
        {picture ? (
          <Board
            picture={picture}
            isBusy={position.status === "starting"}
            describe={describe}
            cursor={game.cursor}
            onPick={(cell) => void attempt(() => game.pick(cell))}
            onErase={(cell) => void attempt(() => game.erase(cell))}
            onDigit={game instanceof NumberGame ? (...typed) => void attempt(() => game.type(...typed)) : undefined}
            strokes={hasShortMoves(problem) && !isPencilling ? strokes : undefined}
          >
            {advice.reason ? <Frames picture={picture} cells={wrong} kind="wrong" /> : marks(picture)}
          </Board>
        ) : (
          <div class="board-frame empty">
            <Progress job={blank} activity="Drawing" />
          </div>
        )}
        {game instanceof NumberGame && <Keypad game={game} />}
        <Controls game={game} />
      </div>
      <div class="side">
        {advice.panel}
        {another.panel}
      </div>
    </main>
  );
}
