// Measures the built page in Chromium: its download, and the time from a change of problem to the painted tour.

import { chromium } from "@playwright/test";
import { preview } from "vite";

import { launchOptions } from "./browser.js";
import { downloadSize } from "./size.js";

const RUNS = 9;
const PROBLEM = "size=100x100&closed";

/**
 * Runs in the page. The time ends at the second frame with the picture, so the first has been painted.
 * @param {string} address
 * @returns {Promise<number>}
 */
function timeOf(address) {
  const [began, before] = [performance.now(), document.querySelector(".tour")];
  location.hash = address;
  return new Promise((resolve) => {
    const look = () => {
      const isShown = ![null, before].includes(document.querySelector(".tour"));
      requestAnimationFrame(isShown ? () => resolve(performance.now() - began) : look);
    };
    look();
  });
}

/** @param {string} name @param {number[]} times */
function report(name, times) {
  const sorted = times.map(Math.round).sort((a, b) => a - b);
  console.log(`${name}: median ${String(sorted[RUNS >> 1])} ms, of ${sorted.join(" ")}`);
}

const server = await preview({ root: `${import.meta.dirname}/..`, preview: { host: "127.0.0.1" } });
const browser = await chromium.launch(launchOptions);
const [opening, first, again] = /** @type {[number[], number[], number[]]} */ ([[], [], []]);
for (let run = 0; run < RUNS; run += 1) {
  // Each page has an empty cache, and compiles the module anew.
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  opening.push(
    (await (await page.waitForFunction(() => document.querySelector(".tour") && performance.now())).jsonValue()) ?? NaN,
  );
  // A visitor takes a moment to type a size.
  await page.waitForTimeout(1000);
  first.push(await page.evaluate(timeOf, `explore?${PROBLEM}`));
  await page.waitForTimeout(1000);
  again.push(await page.evaluate(timeOf, `explore?${PROBLEM}&seed=1`));
  await page.close();
}
console.log(`Chromium ${browser.version()}\nDownload: ${downloadSize()} bytes with gzip`);
report("Opening on the chessboard", opening);
report(`${PROBLEM}, the first time`, first);
report(`${PROBLEM}, with another seed`, again);
await Promise.all([browser.close(), server.close()]);
