// Shows the library's pictures. It escapes all of the user's text in them, and they are read as XML.

import { useLayoutEffect, useRef } from "preact/hooks";

/** The page has its own styles, and its security policy allows no others. */
export function parseSvg(text: string): SVGSVGElement {
  const parsed = new DOMParser().parseFromString(text.replace(/<style>[^<]*<\/style>/, ""), "image/svg+xml");
  if (!(parsed.documentElement instanceof SVGSVGElement)) throw new Error("the picture is not SVG");
  return parsed.documentElement;
}

/** What holds it must describe it for screen readers, which would read a picture as a heap of numbers. */
export function Svg({ element }: { element: SVGSVGElement }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(element), [element]);
  return <div class="svg" ref={holder} aria-hidden="true" />;
}
