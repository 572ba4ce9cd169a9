// Reads and draws each problem of `models/` with the compiled library, into `generated/gallery.json`.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { initSync, reply } from "../generated/knightsat_web.js";

/** @import { Card } from "../src/gallery/card" */
/** @import { Operation, Reply, Requests, Result } from "../src/library/protocol" */

const models = join(import.meta.dirname, "../../models");
const generated = join(import.meta.dirname, "../generated");
initSync({ module: readFileSync(join(generated, "knightsat_web_bg.wasm")) });

/**
 * @template {Operation} O
 * @param {O} operation
 * @param {Requests[O]} request
 */
function ask(operation, request) {
  /** @type {unknown} */
  const parsed = JSON.parse(reply(JSON.stringify({ [operation]: request }), 1024));
  const result = /** @type {Result<Reply<O>>} */ (parsed);
  if ("Err" in result) throw new Error(result.Err.message);
  return result.Ok;
}

/** @type {[string, string][]} */
const files = readdirSync(models)
  .sort()
  .map((name) => [name, readFileSync(join(models, name), "utf8")]);

/** @param {[string, string]} model @returns {Card} */
function card([name, text]) {
  const { problem } = ask("read", { text, files });
  const answer = ask("solve", { problem });
  const isPuzzle = problem.some(([option]) => option === "clue" || option === "via");
  const kind = answer.status === "impossible" ? "impossible" : isPuzzle ? "puzzle" : "tour";
  // A puzzle's picture must not give it away, and the bare word of a search has no picture.
  const tour = answer.status === "found" && !isPuzzle ? answer.tour : undefined;
  const { svg } =
    answer.status === "impossible" && answer.isReadable
      ? answer.picture
      : ask("draw", { problem, tour, style: "line", purpose: "thumbnail" });
  const title = problem.find(([option]) => option === "title")?.[1] ?? name;
  return { title, kind, problem, summary: ask("describe", { problem }).summary, svg };
}

writeFileSync(
  join(generated, "gallery.json"),
  JSON.stringify(files.filter(([name]) => name.endsWith(".toml")).map(card)),
);
