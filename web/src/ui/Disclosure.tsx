import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

interface Props {
  summary: string;
  /** It opens when this becomes true, and only the user closes it. */
  isNeeded?: boolean;
  children: ComponentChildren;
}

/** What is a click further. */
export function Disclosure({ summary, isNeeded = false, children }: Props) {
  const [isOpen, setOpen] = useState(isNeeded);
  useLayoutEffect(() => setOpen((wasOpen) => wasOpen || isNeeded), [isNeeded]);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && <div class="disclosed">{children}</div>}
    </details>
  );
}
