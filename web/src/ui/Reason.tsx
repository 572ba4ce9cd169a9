import { useMemo } from "preact/hooks";

import type { Argument } from "../library/protocol";
import { Svg, parseSvg } from "./svg";

/** Why there is no tour, with the key to its picture. */
export function Reason({ argument: { reason, isReadable, legend } }: { argument: Argument }) {
  const rows = useMemo(() => legend.map(([sample, meaning]) => [parseSvg(sample), meaning] as const), [legend]);
  if (!isReadable) return <p>A complete search has ruled out every way.</p>;
  return (
    <>
      <p>{reason}</p>
      {rows.length > 0 && (
        <ul class="legend" aria-label="Key">
          {rows.map(([sample, meaning]) => (
            <li key={meaning}>
              <Svg element={sample} />
              {meaning}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
