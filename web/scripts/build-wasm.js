// Compiles the library for the browser, and writes it with its glue into `generated/`.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";
const crate = join(import.meta.dirname, "../wasm");

/** @param {string} command @param {string[]} options */
function cargo(command, ...options) {
  execFileSync("cargo", [command, "--locked", "--target-dir", "target", ...options], { cwd: crate, stdio: "inherit" });
}

// The searches get the stack that they have on a main thread elsewhere.
cargo("rustc", "--release", "--target", TARGET, "--", "-C", `link-arg=-zstack-size=${String(8 << 20)}`);
const module = `target/${TARGET}/release/knightsat_web.wasm`;
cargo("run", "--package", "bindgen", "--example", "bindgen", "--", module, "../generated");
