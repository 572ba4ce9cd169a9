import { useMemo } from "preact/hooks";

import { Svg, parseSvg } from "../ui/svg";

/** A worksheet is one long picture. Each of its pages becomes a picture of its own, which prints on one sheet. */
function cut(worksheet: string): SVGSVGElement[] {
  const whole = parseSvg(worksheet);
  const pages = [...whole.querySelectorAll(".page")];
  const { width, height } = whole.viewBox.baseVal;
  return pages.map((page, index) => {
    const sheet = whole.cloneNode() as SVGSVGElement;
    sheet.setAttribute("viewBox", `0 ${(index * height) / pages.length} ${width} ${height / pages.length}`);
    sheet.removeAttribute("height");
    sheet.append(page);
    return sheet;
  });
}

export function Pages({ worksheet, name }: { worksheet: string; name: "puzzles" | "key" }) {
  const pages = useMemo(() => cut(worksheet), [worksheet]);
  return (
    <>
      {pages.map((page, index) => (
        <div key={index} class={`sheet ${name}`} role="img" aria-label={`Page ${index + 1} of the ${name}`}>
          <Svg element={page} />
        </div>
      ))}
    </>
  );
}
