import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

/** The bytes of all built files, each compressed by gzip at its usual level. */
export function downloadSize() {
  const entries = readdirSync(join(import.meta.dirname, "../dist"), { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
}
