import { defineConfig } from "@playwright/test";

import { launchOptions } from "./scripts/browser.js";

const port = process.env.PORT ?? "4173";
/** The page is served from a folder, as on most hosts, so that an absolute path would fail. */
const folder = "/some/folder/";
const url = `http://127.0.0.1:${port}${folder}`;

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // Only a hang should reach these, even on a slow machine.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { baseURL: url, launchOptions, viewport: { width: 1280, height: 800 } },
  webServer: { command: `vite preview --host 127.0.0.1 --port ${port} --strictPort --base ${folder}`, url },
});
