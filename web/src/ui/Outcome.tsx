import type { ComponentChildren } from "preact";

/** Each tone has a sign as well as a colour. */
const SIGNS = {
  yes: "M5 12.5l5 5 9-10",
  no: "M7 7l10 10M17 7L7 17",
  unknown: "M8.5 9a3.5 3.5 0 1 1 5 3.2c-1.2.6-1.5 1.2-1.5 2.3M12 18v.1",
  error: "M12 6v8M12 18v.1",
  busy: "M12 4a8 8 0 0 1 8 8",
};

interface Props {
  tone: keyof typeof SIGNS;
  title: string;
  children?: ComponentChildren;
}

/** A verdict, with what there is to say and do about it. */
export function Outcome({ tone, title, children }: Props) {
  return (
    <div class={`outcome ${tone}`}>
      <h2>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={SIGNS[tone]} />
        </svg>
        {title}
      </h2>
      <div class="body">{children}</div>
    </div>
  );
}
