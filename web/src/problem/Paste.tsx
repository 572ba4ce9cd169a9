import { useRef, useState } from "preact/hooks";

import { has } from "../address/statement";
import { go, notice } from "../address/store";
import { ask } from "../library/ask";
import type { Requests } from "../library/protocol";
import { useJob } from "../library/useJob";
import { Progress } from "../ui/Progress";
import { Checkbox, Select, TextField } from "../ui/fields";
import { typeset } from "../ui/words";
import { HEADINGS, INPUTS, PIECES } from "./choices";
import { textOf } from "./textOf";
import { pieceOf } from "./traits";

const EXAMPLE = "1 . . 10\n# . . .\n. 6 . .";
const OTHER_MOVES = "For a Hidato or a Numbrix, choose its moves in Paste.";
const HEXAGONS = "hex";
const EMPTY_FORM = { text: "", piece: "", input: "", heading: "", free: "", holeMark: "", waypoints: false };

type Mode = "explore" | "play";

/** A button that opens a dialog, in which the library reads a grid, a model or a graph. */
export function Paste() {
  const dialog = useRef<HTMLDialogElement>(null);
  const [form, setForm] = useState(EMPTY_FORM);
  const [order, setOrder] = useState<{ mode: Mode; request: Requests["read"] } | { file: File }>();
  const change = (values: Partial<typeof form>) => setForm((now) => ({ ...now, ...values }));

  const reading = useJob(
    order &&
      (async (signal) => {
        if ("file" in order) {
          change({ text: await textOf(order.file) });
          return;
        }
        const { problem, note } = await ask("read", order.request, signal);
        signal.throwIfAborted();
        go({ mode: order.mode, problem, settings: [] }, "push");
        const isKnightAssumed = !order.request.piece && pieceOf(problem) === "knight" && has(problem, "clue");
        notice.value = {
          text: `Read as: ${typeset(note)}${isKnightAssumed ? `. ${OTHER_MOVES}` : ""}`,
          isError: false,
        };
        dialog.current?.close();
      }),
    [order],
  );
  const read = (mode: Mode) => {
    const hex = form.piece === HEXAGONS;
    setOrder({ mode, request: { ...form, hex, piece: hex ? "" : form.piece } });
  };

  return (
    <>
      <button onClick={() => dialog.current?.showModal()}>Paste…</button>
      <dialog ref={dialog} aria-labelledby="paste-title" onClose={() => setOrder(undefined)}>
        <h2 id="paste-title">Paste a puzzle</h2>
        <p class="muted">
          In a grid, <code>.</code> is a free cell, <code>#</code> a hole and a number a clue. Its default moves are a
          knight's. Most other spellings work too, and so do knightsat models and graphs.
        </p>
        <textarea
          aria-label="Text of the puzzle"
          rows={9}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          placeholder={EXAMPLE}
          value={form.text}
          onInput={(event) => change({ text: event.currentTarget.value })}
        />
        <div class="columns">
          <Select
            label="Moves"
            choices={[["", "Default"], ...PIECES, [HEXAGONS, "Hexagons"]]}
            value={form.piece}
            onChange={(piece) => change({ piece })}
          />
          <label class="field">
            <span>Or open a file</span>
            <input
              type="file"
              onChange={({ currentTarget: { files } }) => {
                if (files?.[0]) setOrder({ file: files[0] });
              }}
            />
          </label>
        </div>
        <Checkbox
          label="Numbers give only an order (Zip)"
          value={form.waypoints}
          onChange={(waypoints) => change({ waypoints })}
        />
        <details open={reading.failure?.message.includes("--") ? true : undefined}>
          <summary>If the text leaves a doubt</summary>
          <div class="columns">
            <Select label="--input" choices={INPUTS} value={form.input} onChange={(input) => change({ input })} />
            <Select
              label="--heading"
              choices={HEADINGS}
              value={form.heading}
              onChange={(heading) => change({ heading })}
            />
            <TextField label="--free" placeholder="Free mark" value={form.free} onChange={(free) => change({ free })} />
            <TextField
              label="--hole-mark"
              placeholder="Hole mark"
              value={form.holeMark}
              onChange={(holeMark) => change({ holeMark })}
            />
          </div>
        </details>
        <div role="status">
          <Progress job={reading} activity="Reading" />
        </div>
        <div class="row">
          <button class="primary" onClick={() => read("explore")}>
            Solve it
          </button>
          <button onClick={() => read("play")}>Play it</button>
          <button class="last" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
        </div>
      </dialog>
    </>
  );
}
