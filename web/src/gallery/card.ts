import type { Statement } from "../library/protocol";

/** One problem of `models/`, as `scripts/build-gallery.js` writes it. */
export interface Card {
  title: string;
  kind: "tour" | "puzzle" | "impossible";
  problem: Statement;
  summary: string;
  svg: string;
}
