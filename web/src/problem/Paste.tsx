import { useRef, useState } from "preact/hooks";

import { has, withValues } from "../address/statement";
import { go, notice } from "../address/store";
import { ask } from "../library/ask";
import type { Requests } from "../library/protocol";
import { useJob } from "../library/useJob";
import { CONTROLS, EMPTY_FIELDS, FORMATS, inThePagesWords } from "../library/wording";
import { Disclosure } from "../ui/Disclosure";
import { Progress } from "../ui/Progress";
import { Button } from "../ui/actions";
import { Checkbox, type Choices, Select, TextField } from "../ui/fields";
import { typeset } from "../ui/words";
import { PIECES } from "./choices";
import { textOf } from "./textOf";
import { pieceOf } from "./traits";

const EXAMPLE = "1 . . 10\n# . . .\n. 6 . .";
const OTHER_MOVES = "For a Hidato or a Numbrix, change the Piece in Explore.";
const HEXAGONS = "hex";
const EMPTY_FORM = { piece: "", input: "", heading: "", free: "", holeMark: "", isEmptyFree: false, waypoints: false };
const DOUBTS = [CONTROLS.input, CONTROLS.heading, CONTROLS.free, CONTROLS["hole-mark"], EMPTY_FIELDS];

type Form = typeof EMPTY_FORM;
type Purpose = "solve" | "explain" | "play";

const orDetected = (values: string[]): Choices => [["", "Detect"], ...values.map((value) => [value, value] as const)];

function request(text: string, { isEmptyFree, piece, waypoints, ...doubts }: Form): Requests["read"] {
  const fields = Object.entries({ ...doubts, [piece === HEXAGONS ? "shape" : "piece"]: piece });
  return {
    text,
    waypoints,
    ...Object.fromEntries(fields.filter(([, value]) => value)),
    ...(isEmptyFree && { free: "" }),
  };
}

/** A button that opens a dialog, in which the library reads a grid, a model or a graph. */
export function Paste() {
  const dialog = useRef<HTMLDialogElement>(null);
  const [text, setText] = useState("");
  const [form, setForm] = useState(EMPTY_FORM);
  const [last, setLast] = useState<{ text: string; form: Form }>();
  const [order, setOrder] = useState<{ purpose: Purpose } | { file: File }>();
  const change = (values: Partial<Form>) => setForm((now) => ({ ...now, ...values }));

  const read = async (purpose: Purpose, signal: AbortSignal) => {
    const { problem, note } = await ask("read", request(text, form), signal);
    signal.throwIfAborted();
    const settings = withValues([], { ask: purpose === "explain" && purpose });
    go({ mode: purpose === "play" ? "play" : "explore", problem, settings }, "push", { moves: undefined });
    const isKnightAssumed =
      !form.piece && !/^\s*piece\b/m.test(text) && pieceOf(problem) === "knight" && has(problem, "clue");
    notice.value = {
      text: `Read as: ${typeset(inThePagesWords(note))}${isKnightAssumed ? `. ${OTHER_MOVES}` : ""}`,
      isError: false,
    };
    dialog.current?.close();
  };
  const reading = useJob(
    order && (async (signal) => ("file" in order ? setText(await textOf(order.file)) : read(order.purpose, signal))),
    [order],
  );

  // The choices were made for this text, and must not decide how the next one is read.
  const close = () => {
    if (text) setLast({ text, form });
    setText("");
    setForm(EMPTY_FORM);
    setOrder(undefined);
  };
  const bringBack = () => {
    setText(last?.text ?? "");
    setForm(last?.form ?? EMPTY_FORM);
  };
  const chooseFile = (chooser: HTMLInputElement) => {
    if (chooser.files?.[0]) setOrder({ file: chooser.files[0] });
    // Otherwise the same file could not be chosen again.
    chooser.value = "";
  };

  return (
    <>
      <Button onClick={() => dialog.current?.showModal()}>Paste…</Button>
      <dialog ref={dialog} aria-labelledby="paste-title" onClose={close}>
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
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <div class="columns">
          <Select
            label={CONTROLS.piece}
            choices={[["", "Default"], ...PIECES, [HEXAGONS, "Hexagons"]]}
            value={form.piece}
            onChange={(piece) => change({ piece })}
          />
          <label class="field">
            <span>Or open a file</span>
            <input type="file" onChange={(event) => chooseFile(event.currentTarget)} />
          </label>
        </div>
        <Checkbox label={CONTROLS.waypoints} value={form.waypoints} onChange={(waypoints) => change({ waypoints })} />
        <Disclosure
          summary="If the text leaves a doubt"
          isNeeded={DOUBTS.some((label) => reading.failure?.message.includes(`“${label}”`))}
        >
          <Doubts form={form} change={change} />
        </Disclosure>
        <div role="status">
          <Progress job={reading} activity="Reading" />
        </div>
        <div class="row">
          <Button class="primary" disabled={!text} onClick={() => setOrder({ purpose: "solve" })}>
            Solve it
          </Button>
          <Button disabled={!text} onClick={() => setOrder({ purpose: "explain" })}>
            Explain it
          </Button>
          <Button disabled={!text} onClick={() => setOrder({ purpose: "play" })}>
            Play it
          </Button>
          {last && (
            <Button disabled={text !== ""} onClick={bringBack}>
              Last text
            </Button>
          )}
          <Button class="last" onClick={() => dialog.current?.close()}>
            Cancel
          </Button>
        </div>
      </dialog>
    </>
  );
}

function Doubts({ form, change }: { form: Form; change: (values: Partial<Form>) => void }) {
  const field = (label: string, name: "input" | "heading" | "free" | "holeMark") => ({
    label,
    value: form[name],
    onChange: (value: string) => change({ [name]: value }),
  });
  return (
    <>
      <div class="columns">
        <Select {...field(CONTROLS.input, "input")} choices={orDetected(FORMATS)} />
        <Select {...field(CONTROLS.heading, "heading")} choices={orDetected(["yes", "no"])} />
      </div>
      <div class="columns">
        <TextField {...field(CONTROLS.free, "free")} disabled={form.isEmptyFree} />
        <TextField {...field(CONTROLS["hole-mark"], "holeMark")} />
      </div>
      <Checkbox label={EMPTY_FIELDS} value={form.isEmptyFree} onChange={(isEmptyFree) => change({ isEmptyFree })} />
    </>
  );
}
