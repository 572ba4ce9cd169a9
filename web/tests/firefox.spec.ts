// Each mode once in Firefox. Playwright drives only a build of its own, so Puppeteer drives the installed one.

import { expect, test } from "@playwright/test";
import { type Browser, type Page, launch } from "puppeteer-core";

import { firefoxPath } from "../scripts/browser.js";
import { findSquare } from "./visitor";

test.describe.configure({ mode: "default" });

let browser: Browser;
let page: Page;
const faults: unknown[] = [];

test.beforeAll(async () => {
  browser = await launch({
    browser: "firefox",
    executablePath: firefoxPath,
    defaultViewport: { width: 1280, height: 1000 },
  });
  page = await browser.newPage();
  page.on("pageerror", (error) => faults.push(error));
});
test.afterEach(() => expect(faults).toEqual([]));
test.afterAll(() => browser.close());

const open = (address: string) => page.goto(`${String(test.info().project.use.baseURL)}#${address}`);
const textsOf = (selector: string) => page.$$eval(selector, (all) => all.map((each) => each.textContent.trim()));
const expectTexts = (selector: string, ...texts: string[]) => expect.poll(() => textsOf(selector)).toEqual(texts);
const press = (name: string) =>
  page.locator(`::-p-xpath(//*[self::button or self::label][normalize-space()="${name}"])`).click();

async function type(label: string, text: string) {
  await page.locator(`::-p-xpath(//label[span="${label}"]/input)`).click({ count: 3 });
  await page.keyboard.type(text);
}

const centreOf = (square: string) => page.evaluate(findSquare, square);

test("Explore solves, counts what was just typed, and draws a reason", async () => {
  await open("explore?size=5x6&closed");
  await expectTexts(".verdict h2", "A tour of 30 cells");
  await type("Rows", "6");
  await press("Count");
  await expectTexts(".verdict h2", "9,862 tours");
  await open("explore?size=4x4");
  await page.waitForSelector(".reason .cut");
  await expectTexts(".verdict h2", "No tour exists");
});

test("Play takes a typed number, a stroke and a hint", async () => {
  await open("play?size=3x3&piece=wazir&hole=b2&clue=a3=1&clue=c2=4");
  await expectTexts(".trail .number", "1", "4");
  await page.mouse.click(...(await centreOf("b3")));
  await page.keyboard.type("2");
  for (const square of ["c2", "c1", "a1", "a2"]) {
    await page.mouse.move(...(await centreOf(square)));
    if (square === "c2") await page.mouse.down();
  }
  await page.mouse.up();
  await expectTexts(".trail .number", "1", "2", "4", "5", "6", "7", "8");
  await press("Hint");
  await press("Put 3 at c3");
  await expectTexts(".verdict h2", "Solved!");
});

test("Set lays out puzzles under the heading that was just typed", async () => {
  await open("set?size=5x5&piece=king&limit=2");
  await expectTexts(".verdict h2", "2 medium puzzles");
  await type("Heading", "Monday");
  await press("Make others");
  await expectTexts(".sheet.puzzles .title", "Monday");
});

test("the gallery opens a problem", async () => {
  await open("gallery");
  await page.locator(".gallery a").click();
  await expect.poll(() => textsOf(".verdict h2")).toEqual([expect.stringContaining("A tour of")]);
});
