import type { Total } from "../library/protocol";
import { Disclosure } from "../ui/Disclosure";
import { Outcome } from "../ui/Outcome";
import { grouped, plural } from "../ui/words";
import type { Question } from "./question";

/** What each heat map shows, and how it shows what no tour has. */
const HEAT: Partial<Record<string, readonly [meaning: string, unused: string]>> = {
  move: ["The darker and thicker a move, the more tours use it.", "None uses a dotted one."],
  end: ["The darker a cell, the more tours begin or end there.", "None does at a white one."],
  visit: ["The darker a cell, the more tours visit it.", "None visits a white one."],
};

/** A count, with the key to its heat map or its table. */
export function Counted({ total, question }: { total: Total; question: Question & { kind: "count" } }) {
  const { by, sum, upToSymmetry } = question;
  const heat = HEAT[by];
  return (
    <Outcome
      tone={total.count === "0" ? "no" : "yes"}
      title={upToSymmetry ? plural(total.count, "class", "classes") : plural(total.count, "tour")}
    >
      <p>
        {upToSymmetry
          ? "Tours count once if they differ only by a rotation, a reflection or their direction."
          : "A tour and its reverse count once, if both obey the rules."}{" "}
        {heat?.[0]} {total.rows.some(([, count]) => count === "0") && heat?.[1]}
      </p>
      {heat && (
        <Disclosure summary="The numbers">
          <Table heading={by === "move" ? "Move" : "Cell"} rows={total.rows} />
        </Disclosure>
      )}
      {!heat && total.rows.length > 0 && <Table heading={by === "sum" ? sum : "Turns"} rows={total.rows} />}
      <Disclosure summary="How it was found">
        <p class="muted">
          Engine: <code>{total.engine}</code>. The count is exact.
        </p>
      </Disclosure>
    </Outcome>
  );
}

function Table({ heading, rows }: { heading: string; rows: Total["rows"] }) {
  const most = rows.reduce((most, [, count]) => (BigInt(count) > most ? BigInt(count) : most), 1n);
  return (
    <div class="table" role="region" aria-label="Table" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th>{heading}</th>
            <th>Tours</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, count]) => (
            <tr key={name}>
              <td>{name}</td>
              <td style={{ "--share": `${String((100n * BigInt(count)) / most)}%` }}>{grouped(count)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
