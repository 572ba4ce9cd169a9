// Finds the browser that the tests and the benchmark drive.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
  if (!found) throw new Error("Chromium is not on PATH: install it, or set CHROMIUM to its path");
  return found;
}

export const launchOptions = { executablePath: process.env.CHROMIUM ?? findChromium(), args: ["--disable-quic"] };
