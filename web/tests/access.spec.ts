// The keyboard, screen readers, contrast and phones.

import { AxeBuilder } from "@axe-core/playwright";

import { expect, test } from "./visitor";

const VIEWS = [
  "explore?size=8x8&closed",
  "explore?size=4x4",
  "explore?size=5x5&ask=count&by=turns&require=right(*)>=2",
  "explore?size=3x3&piece=king&clue=a1=1&clue=b2=9&clue=a3=3&ask=explain",
  "play?size=5x5&clue=a1=1&put=b2=2&note=c3=7",
  "set?size=5x5&piece=king",
  "gallery",
];

test("marks are placed by keyboard, and the cursor's cell is spoken", async ({ page, visitor }) => {
  await visitor.open("explore?size=5x5");
  await page.getByRole("application").focus();
  await visitor.press("ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "Enter");
  await expect(page.locator("[aria-live]")).toHaveText("c3, step 1, start");
  await visitor.press("ArrowUp", "ArrowUp", "1", "3", " ");
  await visitor.expectAddress("explore?size=5x5&start=c3&clue=c5=13");
  await visitor.press("Delete");
  await visitor.expectAddress("explore?size=5x5&start=c3");
});

test("a puzzle is filled in by keyboard", async ({ page, visitor }) => {
  await visitor.open("play?size=4x4&piece=king&clue=a4=1");
  await page.getByRole("application").focus();
  await visitor.press("Enter", "ArrowRight");
  await expect(page.locator("[aria-live]")).toHaveText("b4, free, a move away");
  await visitor.press("Enter", "ArrowDown", "ArrowDown", "1", "2");
  await visitor.expectEntries("b4=2 b2=12");
  await visitor.press("ArrowUp", "ArrowUp", "Delete");
  await visitor.expectEntries("b2=12");
});

test("on hexagons, Up and Down reach every row and keep to their column", async ({ page, visitor }) => {
  await visitor.open("play?size=5x5&shape=hex");
  await page.getByRole("application").focus();
  await visitor.press("ArrowRight", "ArrowRight");
  for (const [key, ranks] of [
    ["ArrowDown", "4321"],
    ["ArrowUp", "2345"],
  ] as const) {
    for (const rank of ranks) {
      await visitor.press(key);
      await expect(page.locator("[aria-live]")).toHaveText(new RegExp(`^[a-e]${rank}, `));
    }
  }
  await expect(page.locator("[aria-live]")).toContainText("c5");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no fault in the ${colorScheme} scheme`, async ({ page, visitor }) => {
    const faults = async () => (await new AxeBuilder({ page }).analyze()).violations;
    await page.emulateMedia({ colorScheme });
    for (const view of VIEWS) {
      await visitor.open(view);
      expect(await faults(), view).toEqual([]);
    }
    await visitor.paste("");
    expect(await faults()).toEqual([]);
  });
}

test.describe("on a small phone", () => {
  test.use({ viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });

  test("nothing is wider than the screen", async ({ page, visitor }) => {
    for (const view of [...VIEWS, "explore?size=4x4x4", `explore?size=3x60&title=${"long".repeat(40)}`]) {
      await visitor.open(view);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), view).toBe(320);
    }
  });

  test("the verdict is in view, and a longer one does not move the board", async ({ page, visitor }) => {
    const tops = [];
    for (const size of ["5x5", "4x4"]) {
      await visitor.open(`explore?size=${size}`);
      await expect(page.locator(".verdict h2")).toBeInViewport({ ratio: 1 });
      tops.push((await page.getByRole("application").boundingBox())?.y);
    }
    expect(tops[1]).toBe(tops[0]);
  });

  test("taps move the knight", async ({ page, visitor }) => {
    await visitor.open("play?size=8x8");
    for (const square of ["g1", "f3"]) await page.touchscreen.tap(...(await visitor.centreOf(square)));
    await visitor.expectAddress("play?size=8x8&put=g1=1&put=f3=2");
  });

  test("a large board can be enlarged", async ({ page, visitor }) => {
    await visitor.open("explore?size=20x20");
    const width = async () => (await page.locator(".overlay").boundingBox())?.width ?? 0;
    const fitted = await width();
    await visitor.button("Zoom in").click();
    await expect.poll(width).toBeCloseTo(2 * fitted, 0);
  });
});
