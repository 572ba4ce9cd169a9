import { useState } from "preact/hooks";

import { CHESSBOARD } from "../address/address";
import { editProblem } from "../address/changes";
import { has, valueOf, withValues, without } from "../address/statement";
import { address, problem } from "../address/store";
import type { Statement } from "../library/protocol";
import { Disclosure } from "../ui/Disclosure";
import { Link } from "../ui/actions";
import { Checkbox, Select, TextField } from "../ui/fields";
import { OptionalCells, Requirements } from "./Requirements";
import { MAGIC, PIECES, SHAPES, SYMMETRIES } from "./choices";
import { MARKS, withSingleMarks } from "./marks";
import { pieceOf } from "./traits";

const LONGEST_SIDE = 5000;
const OTHER_PIECE = "other";
const FURTHER_RULES = ["shape", "symmetry", "magic", "uncrossed", "optional", "require"];

const set = (option: string) => (value: string | boolean) => editProblem((now) => withValues(now, { [option]: value }));

/** Other moves may leave walls and links with no meaning. */
const setMoves = (values: Record<string, string>) => editProblem((now) => withValues(now, values), ["wall", "link"]);

/** The size and the piece, and a click further the shape and the other rules. */
export function ProblemForm({ summary }: { summary?: string }) {
  const stated = problem.value;
  const isGraph = has(stated, "graph");
  const hasFurtherRules = FURTHER_RULES.some((option) => has(stated, option)) || sidesOf(stated).layers !== "1";
  return (
    <section class="panel" aria-labelledby="problem-form">
      <h2 id="problem-form">{isGraph ? "Graph" : "Board"} and rules</h2>
      {summary && <p class="muted summary">{summary}</p>}
      {isGraph ? (
        <p>
          The edges are the moves.{" "}
          <Link to={() => ({ mode: address.value.mode, problem: CHESSBOARD, settings: [] })}>Back to a board</Link>
        </p>
      ) : (
        <SizeAndPiece />
      )}
      <Checkbox label="Closed tour: it returns to its start" value={has(stated, "closed")} onChange={set("closed")} />
      <Disclosure summary="More rules" isNeeded={hasFurtherRules}>
        {!isGraph && <BoardRules />}
        <OptionalCells />
        <Requirements />
      </Disclosure>
    </section>
  );
}

interface Sides {
  /** All sides before the last two, such as `2x3`. */
  layers: string;
  rows: string;
  columns: string;
}

function sidesOf(stated: Statement): Sides {
  const sides = (valueOf(stated, "size") ?? "").split(/[x×]/i);
  const columns = sides.pop() ?? "";
  return { columns, rows: sides.pop() ?? columns, layers: sides.join("x") || "1" };
}

/** A square board stays square under a rule that needs that. */
function resized(stated: Statement, side: keyof Sides, length: string): Statement {
  const old = sidesOf(stated);
  const needsSquare = /quarter|diagonal/.test(`${valueOf(stated, "symmetry") ?? ""} ${valueOf(stated, "magic") ?? ""}`);
  const staysSquare = needsSquare && side !== "layers" && old.rows === old.columns;
  const { layers, rows, columns }: Sides = {
    ...old,
    ...(staysSquare ? { rows: length, columns: length } : { [side]: length }),
  };
  return [
    ["size", `${layers === "1" ? "" : `${layers}x`}${rows}x${columns}`],
    ...withSingleMarks(without(stated, "size")),
  ];
}

function Side({ label, side }: { label: string; side: keyof Sides }) {
  const length = sidesOf(problem.value)[side];
  const resize = (typed: string) => editProblem((now) => resized(now, side, typed), MARKS);
  return (
    <TextField label={label} most={length.includes("x") ? undefined : LONGEST_SIDE} value={length} onChange={resize} />
  );
}

function SizeAndPiece() {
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
        <div class="columns">
          <Side label="Rows" side="rows" />
          <Side label="Columns" side="columns" />
        </div>
        <Select
          label="Piece"
          choices={piece === undefined ? [["", "One step"]] : [...PIECES, [OTHER_PIECE, "Other leaps…"]]}
          value={isOther ? OTHER_PIECE : (piece ?? "")}
          disabled={piece === undefined}
          onChange={choosePiece}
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

function BoardRules() {
  const value = (option: string) => valueOf(problem.value, option) ?? "";
  return (
    <>
      <div class="columns">
        <Select
          label="Shape"
          choices={SHAPES}
          value={value("shape")}
          onChange={(shape) => setMoves(shape === "hex" ? { shape, piece: "" } : { shape })}
        />
        <Side label="Layers" side="layers" />
      </div>
      <div class="columns">
        <Select label="Symmetry" choices={SYMMETRIES} value={value("symmetry")} onChange={set("symmetry")} />
        <Select label="Magic sums" choices={MAGIC} value={value("magic")} onChange={set("magic")} />
      </div>
      <Checkbox label="No crossings" value={has(problem.value, "uncrossed")} onChange={set("uncrossed")} />
    </>
  );
}
