import { valueOf } from "../address/statement";
import { problem } from "../address/store";

/** The problem's own title if it has one, and a line below it. */
export function Heading({ title, children }: { title: string; children: string }) {
  return (
    <div class="heading">
      <h1>{valueOf(problem.value, "title") ?? title}</h1>
      <p>{children}</p>
    </div>
  );
}
