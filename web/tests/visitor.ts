// Drives the page as a visitor does, and fails any test in which it logs an error or asks another host.

import { readFile } from "node:fs/promises";

import { type Page, test as base, expect } from "@playwright/test";

/**
 * Finds a square as a person does, by the file and the rank that are written beside the board. It runs in the page,
 * so that no new picture can come between the two.
 */
export function findSquare(square: string): [number, number] {
  const labels = [...document.querySelectorAll("[role=application] .labels text")];
  const box = (text: string) => labels.find((label) => label.textContent.trim() === text)?.getBoundingClientRect();
  const [file, rank] = [box(square.slice(0, 1)), box(square.slice(1))];
  if (!file || !rank) throw new Error(`the board has no square ${square}`);
  return [file.x + file.width / 2, rank.y + rank.height / 2];
}

export class Visitor {
  private isAhead = false;

  constructor(readonly page: Page) {}

  async open(address: string) {
    await this.page.goto(`#${address}`);
    await this.settle();
  }

  /** Waits until a view is shown and nothing in it is out of date. */
  async settle() {
    await expect(this.page.locator("main:not(.interlude)")).toBeVisible();
    await expect(this.page.locator("[aria-busy=true], .board-frame.empty")).toHaveCount(0);
  }

  status(name: string) {
    return this.page.getByRole("status", { name, exact: true });
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  get notice() {
    return this.page.getByRole("alert");
  }

  async expectAddress(address: string) {
    await expect.poll(() => new URL(this.page.url()).hash).toBe(`#${address}`);
  }

  async enter(label: string, text: string) {
    const field = this.page.getByLabel(label, { exact: true });
    await field.fill(text);
    await field.blur();
  }

  /** Types in a field, and leaves the focus there. */
  async type(label: string, text: string) {
    await this.page.getByLabel(label, { exact: true }).click();
    await this.press("ControlOrMeta+a");
    await this.page.keyboard.type(text);
  }

  async unfold(summary: string) {
    await this.page.getByText(summary, { exact: true }).click();
  }

  async follow(link: string) {
    await this.page.getByRole("link", { name: link, exact: true }).click();
    await this.settle();
  }

  /** The player's numbers, as the address has them. */
  async expectEntries(entries: string) {
    const stated = () => new URLSearchParams(this.page.url().split("?")[1]).getAll("put").join(" ");
    await expect.poll(stated).toBe(entries);
  }

  async choose(name: string) {
    await this.page.getByRole("radio", { name, exact: true }).check();
  }

  async centreOf(square: string): Promise<[number, number]> {
    if (!this.isAhead) await this.settle();
    await this.page.getByRole("application").scrollIntoViewIfNeeded();
    return this.page.evaluate(findSquare, square);
  }

  async click(...squares: string[]) {
    for (const square of squares) await this.page.mouse.click(...(await this.centreOf(square)));
  }

  /** Draws through the centres of some squares, with so many events on the way from one to the next. */
  async stroke(squares: string, steps = 4) {
    const centres = [];
    for (const square of squares.split(" ")) centres.push(await this.centreOf(square));
    for (const [index, centre] of centres.entries()) {
      await this.page.mouse.move(...centre, { steps });
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async paste(text: string) {
    await this.button("Paste…").click();
    await this.page.getByLabel("Text of the puzzle").fill(text);
  }

  /** Does something, and waits until one of the page's workers has ended. */
  async endingAWorker(action: () => Promise<unknown>) {
    const ends = this.page.workers().map((worker) => new Promise((resolve) => worker.once("close", resolve)));
    await action();
    await Promise.any(ends);
  }

  /** Does something before any worker can answer, as a quick user does on a slow device. */
  async aheadOfTheSolver(action: () => Promise<unknown>) {
    await this.settle();
    const release = await this.page.evaluateHandle(() => {
      const post = Reflect.get(Worker.prototype, "postMessage") as (this: Worker, message: unknown) => void;
      const held: (() => void)[] = [];
      Worker.prototype.postMessage = function (message: unknown) {
        held.push(() => post.call(this, message));
      };
      return () => {
        Worker.prototype.postMessage = post;
        for (const send of held) send();
      };
    });
    this.isAhead = true;
    await action();
    this.isAhead = false;
    await release.evaluate((release) => release());
    await this.settle();
  }

  save(button: string): Promise<string> {
    return this.saved(() => this.button(button).click());
  }

  async saved(action: () => Promise<void>): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return readFile(await file.path(), "utf8");
  }
}

export const test = base.extend<{ visitor: Visitor }>({
  visitor: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    const isOwn = (url: string) => url.startsWith(String(baseURL)) || url.startsWith("blob:");
    context.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
    await use(new Visitor(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
