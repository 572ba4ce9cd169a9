// Labelled controls. Each shows what the user entered until the change is settled, and then the true value.
// A change that is refused gives `false`.

import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

interface Field<T> {
  label: string;
  value: T;
  onChange: (value: T) => unknown;
  disabled?: boolean;
}

export type Choices = readonly (readonly [value: string, label: string])[];

function useDraft<T>({ value, onChange }: Field<T>, keepsRefused = false) {
  const [draft, setDraft] = useState<T>();
  const [refused, setRefused] = useState<T>();
  // The value may change late, when the user is already typing the next one.
  const isTyping = useRef(false);
  const type = (typed: T) => {
    isTyping.current = true;
    setDraft(typed);
  };
  const endTyping = () => (isTyping.current = false);
  const commit = (entered: T) => {
    endTyping();
    setDraft(entered);
    void Promise.resolve(onChange(entered)).then((isAccepted) => {
      if (isAccepted === false && keepsRefused) setRefused(entered);
      else setDraft((now) => (now === entered ? undefined : now));
    });
  };
  useLayoutEffect(() => {
    if (!isTyping.current) setDraft(undefined);
  }, [value]);
  return { shown: draft ?? value, isRefused: draft !== undefined && draft === refused, type, endTyping, commit };
}

/** With `most`, it takes a whole number, by default from 1. Any other text that is refused stays, to be corrected. */
export function TextField(field: Field<string> & { least?: number; most?: number; placeholder?: string }) {
  const { shown, isRefused, type, endTyping, commit } = useDraft(field, !field.most);
  const kind = field.most
    ? ({ type: "number", inputMode: "numeric", min: field.least ?? 1, max: field.most } as const)
    : ({ type: "text", autocapitalize: "off", spellcheck: false } as const);
  return (
    <label class="field">
      <span>
        {field.label}
        {isRefused && <span class="fault">: not in force</span>}
      </span>
      <input
        {...kind}
        aria-invalid={isRefused}
        value={shown}
        placeholder={field.placeholder}
        disabled={field.disabled}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={endTyping}
        onChange={(event) => commit(event.currentTarget.value)}
      />
    </label>
  );
}

export function Select(field: Field<string> & { choices: Choices }) {
  const { shown, commit } = useDraft(field);
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{field.label}</label>
      <select id={id} value={shown} disabled={field.disabled} onChange={(event) => commit(event.currentTarget.value)}>
        {field.choices.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Checkbox(field: Field<boolean>) {
  const { shown, commit } = useDraft(field);
  return (
    <label class="checkbox">
      <input type="checkbox" checked={shown} onChange={(event) => commit(event.currentTarget.checked)} />
      {field.label}
    </label>
  );
}

/** A row of radio buttons that look like one control. */
export function Segments({ label, value, onChange, choices }: Field<string> & { choices: Choices }) {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {choices.map(([choice, text]) => (
        <label key={choice}>
          <input type="radio" name={name} value={choice} checked={choice === value} onChange={() => onChange(choice)} />
          <span>{text}</span>
        </label>
      ))}
    </div>
  );
}
