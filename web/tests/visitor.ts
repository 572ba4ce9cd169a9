// Drives the page as a visitor does, and fails any test in which it logs an error or asks another host.

import { readFile } from "node:fs/promises";

import { type Page, test as base, expect } from "@playwright/test";

export class Visitor {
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

  async choose(name: string) {
    await this.page.getByRole("radio", { name, exact: true }).check();
  }

  /** Finds a square as a person does, by the file and the rank that are written beside the board. */
  async centreOf(square: string): Promise<[number, number]> {
    await this.settle();
    const board = this.page.getByRole("application");
    await board.scrollIntoViewIfNeeded();
    const label = (text: string) => board.locator(".labels").getByText(text, { exact: true }).boundingBox();
    const [file, rank] = [await label(square.slice(0, 1)), await label(square.slice(1))];
    if (!file || !rank) throw new Error(`the board has no square ${square}`);
    return [file.x + file.width / 2, rank.y + rank.height / 2];
  }

  async click(...squares: string[]) {
    for (const square of squares) await this.page.mouse.click(...(await this.centreOf(square)));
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

  async save(button: string): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return readFile(await file.path(), "utf8");
  }
}

export const test = base.extend<{ visitor: Visitor }>({
  visitor: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => request.url().startsWith(String(baseURL)) || faults.push(request.url()));
    await use(new Visitor(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
