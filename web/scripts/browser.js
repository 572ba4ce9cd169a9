// Finds the browsers that the tests and the benchmark drive.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** @param {string} variable @param {string[]} names */
function find(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
  // A browser that is missing fails only its own tests, with this as its path.
  return process.env[variable] ?? found ?? `${names.join(" or ")}, on PATH or named by $${variable}`;
}

export const launchOptions = {
  executablePath: find("CHROMIUM", "chromium", "chromium-browser", "google-chrome"),
  args: ["--disable-quic"],
};

export const firefoxPath = find("FIREFOX", "firefox-esr", "firefox");
