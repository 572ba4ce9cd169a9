// An action uses what the user has just typed, although the field still has the focus.

import { expect, test } from "./visitor";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

for (const device of ["mouse", "touch"] as const) {
  test.describe(`by ${device}`, () => {
    test.use({ hasTouch: device === "touch" });
    const press = device === "touch" ? "tap" : "click";

    test("a new size goes into the link, the count and each file", async ({ page, visitor }) => {
      const saved = async (rows: string, button: string) => {
        await visitor.type("Rows", rows);
        return visitor.saved(() => visitor.button(button)[press]());
      };
      await visitor.open("explore?size=5x5");
      await visitor.type("Rows", "6");
      await visitor.button("Copy link")[press]();
      await expect(visitor.notice).toContainText("The link is copied");
      expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/#explore\?size=6x5$/);
      expect((JSON.parse(await saved("7", "JSON")) as { tour: unknown[] }).tour).toHaveLength(35);
      // This verdict is taller, and moves the buttons.
      expect(await saved("3", "SVG")).toContain("No tour: 3x5");
      await visitor.unfold("As text, or for a SAT solver");
      expect(await saved("8", "Edge CNF")).toContain("8x5");
      await visitor.type("Rows", "4");
      await page.getByRole("radio", { name: "Count" })[press]();
      await expect(visitor.status("Answer")).toContainText("82 tours");
      await visitor.type("Rows", "9");
      await page.getByRole("link", { name: "Play" })[press]();
      await expect(visitor.status("Game")).toContainText("0 of 45");
    });

    test("a new heading is printed and saved", async ({ page, visitor }) => {
      const printed: string[] = [];
      await page.exposeFunction("note", (heading: string) => printed.push(heading));
      await page.addInitScript("print = () => note(document.querySelector('.sheet .title').textContent.trim())");
      await visitor.open("set?size=5x5&piece=king&limit=1");
      await visitor.type("Heading", "Monday");
      await visitor.button("Print")[press]();
      await expect.poll(() => printed).toEqual(["Monday"]);
      await visitor.type("Heading", "Tuesday");
      await visitor.press("Control+p");
      await expect.poll(() => printed).toEqual(["Monday", "Tuesday"]);
      await visitor.type("Heading", "Friday");
      expect(await visitor.saved(() => visitor.button("Puzzles as SVG")[press]())).toContain("Friday");
    });
  });
}

test("nothing is done with the old board when the new one is refused", async ({ page, visitor }) => {
  await visitor.open("explore?size=5x5");
  await page.evaluate(() => navigator.clipboard.writeText("before"));
  await visitor.type("Rows", "0");
  await visitor.button("Copy link").click();
  await expect(visitor.notice).toContainText("no cells");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("before");
});
