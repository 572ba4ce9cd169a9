import { useState } from "preact/hooks";

import { CHESSBOARD, formatAddress } from "../address/address";
import { has, valueOf, withValues, without } from "../address/statement";
import { address, editProblem, problem } from "../address/store";
import { Checkbox, Select, TextField } from "../ui/fields";
import { MAGIC, PIECES, SHAPES, SYMMETRIES } from "./choices";
import { MARKS } from "./marks";
import { pieceOf } from "./traits";

const LONGEST_SIDE = 5000;
const OTHER_PIECE = "other";

const set = (option: string) => (value: string | boolean) => editProblem((now) => withValues(now, { [option]: value }));

/** Other moves may leave walls and links with no meaning. */
const setMoves = (values: Record<string, string>) => editProblem((now) => withValues(now, values), ["wall", "link"]);

/** The size, the piece, the shape and the rules. */
export function ProblemForm() {
  const stated = problem.value;
  const isGraph = has(stated, "graph");
  return (
    <section class="panel" aria-labelledby="problem-form">
      <h2 id="problem-form">{isGraph ? "Graph" : "Board"} and rules</h2>
      {isGraph ? (
        <p>
          The edges are the moves.{" "}
          <a href={formatAddress({ mode: address.value.mode, problem: CHESSBOARD, settings: [] })}>Back to a board</a>
        </p>
      ) : (
        <>
          <Size />
          <Moves />
          <div class="columns">
            <Select
              label="Symmetry"
              choices={SYMMETRIES}
              value={valueOf(stated, "symmetry") ?? ""}
              onChange={set("symmetry")}
            />
            <Select label="Magic sums" choices={MAGIC} value={valueOf(stated, "magic") ?? ""} onChange={set("magic")} />
          </div>
        </>
      )}
      <div class="columns">
        <Checkbox label="Closed tour" value={has(stated, "closed")} onChange={set("closed")} />
        {!isGraph && <Checkbox label="No crossings" value={has(stated, "uncrossed")} onChange={set("uncrossed")} />}
      </div>
    </section>
  );
}

interface Sides {
  /** All sides before the last two, such as `2x3`. */
  layers: string;
  rows: string;
  columns: string;
}

function sidesOf(size = ""): Sides {
  const sides = size.split(/[x×]/i);
  const columns = sides.pop() ?? "";
  return { columns, rows: sides.pop() ?? columns, layers: sides.join("x") || "1" };
}

const setSide = (side: keyof Sides) => (length: string) =>
  editProblem((now) => {
    const { layers, rows, columns }: Sides = { ...sidesOf(valueOf(now, "size")), [side]: length };
    return [["size", `${layers === "1" ? "" : `${layers}x`}${rows}x${columns}`], ...without(now, "size")];
  }, MARKS);

function Size() {
  const { layers, rows, columns } = sidesOf(valueOf(problem.value, "size"));
  return (
    <div class="columns">
      <TextField label="Rows" most={LONGEST_SIDE} value={rows} onChange={setSide("rows")} />
      <TextField label="Columns" most={LONGEST_SIDE} value={columns} onChange={setSide("columns")} />
      <TextField
        label="Layers"
        most={layers.includes("x") ? undefined : LONGEST_SIDE}
        value={layers}
        onChange={setSide("layers")}
      />
    </div>
  );
}

function Moves() {
  const piece = pieceOf(problem.value);
  const [wantsOther, setWantsOther] = useState(false);
  const isOther = piece !== undefined && (wantsOther || !PIECES.some(([name]) => name === piece));
  const choosePiece = (name: string) => {
    setWantsOther(name === OTHER_PIECE);
    return name === OTHER_PIECE || setMoves({ piece: name === "knight" ? "" : name });
  };
  return (
    <>
      <div class="columns">
        <Select
          label="Piece"
          choices={piece === undefined ? [["", "One step"]] : [...PIECES, [OTHER_PIECE, "Other leaps…"]]}
          value={isOther ? OTHER_PIECE : (piece ?? "")}
          disabled={piece === undefined}
          onChange={choosePiece}
        />
        <Select
          label="Shape"
          choices={SHAPES}
          value={valueOf(problem.value, "shape") ?? ""}
          onChange={(shape) => setMoves(shape === "hex" ? { shape, piece: "" } : { shape })}
        />
      </div>
      {isOther && (
        <TextField
          label="Leaps, such as 3,4 or 0,3+2,2"
          value={piece}
          onChange={(leaps) => setMoves({ piece: leaps })}
        />
      )}
    </>
  );
}
