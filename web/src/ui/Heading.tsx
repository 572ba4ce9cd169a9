import type { ComponentChildren } from "preact";

import { valueOf } from "../address/statement";
import { problem } from "../address/store";

/** The problem's own title if it has one, and a few lines below it. */
export function Heading({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="heading">
      <h1>{valueOf(problem.value, "title") ?? title}</h1>
      {children}
    </div>
  );
}
