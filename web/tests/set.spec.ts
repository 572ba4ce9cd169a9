import { expect, test } from "./visitor";

for (const kind of ["Knight", "Hidato", "Numbrix", "Honeycomb", "Zip"]) {
  test(`a puzzle of the kind ${kind} can be played, and has one solution`, async ({ page, visitor }) => {
    await visitor.open("set?size=3x3&limit=2");
    await visitor.button(kind).click();
    await expect(visitor.status("Puzzles made")).toContainText("2 medium puzzles");
    await expect(page.locator(".sheet.puzzles .waypoints")).toHaveCount(kind === "Zip" ? 2 : 0);
    await page.getByRole("link", { name: "Play puzzle 2" }).click();
    await expect(visitor.status("Game")).toContainText(/\d+ of \d+/);
    await page.getByRole("main").getByRole("link", { name: "Explore" }).click();
    await visitor.button("Count the tours").click();
    await expect(page.locator(".total")).toHaveText("1 tour");
  });
}

test("the address gives the same puzzles again", async ({ page, visitor }) => {
  await visitor.open("set?size=6x6&piece=king");
  await visitor.choose("Hard");
  await expect(visitor.status("Puzzles made")).toContainText("6 hard puzzles");
  const first = await visitor.save("Puzzles as SVG");
  await page.reload();
  expect(await visitor.save("Puzzles as SVG")).toBe(first);
  await visitor.button("Make others").click();
  await visitor.settle();
  expect(await visitor.save("Puzzles as SVG")).not.toBe(first);
  expect(await visitor.save("Key as SVG")).toContain("answers");
  await page.goBack();
  await visitor.expectAddress("set?size=6x6&piece=king&difficulty=hard");
});

for (const [paper, points] of [
  ["a4", 595],
  ["letter", 612],
] as const) {
  test(`each page of the puzzles and the key prints on one sheet of ${paper}`, async ({ page, visitor }) => {
    const printedWidths = async () => {
      const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
      return [...pdf.matchAll(/\/MediaBox \[0 0 ([\d.]+)/g)].map(([, width]) => Math.round(Number(width)));
    };
    await visitor.open(`set?size=6x6&piece=king&difficulty=easy&limit=8&paper=${paper}`);
    await expect(page.locator(".sheet .puzzle")).toHaveCount(16);
    expect(await printedWidths()).toEqual([points, points, points]);
    await page.getByLabel("With the key").uncheck();
    expect(await printedWidths()).toEqual([points, points]);
  });
}

test("a board that has no puzzles says why", async ({ visitor }) => {
  await visitor.open("set?size=4x4");
  await expect(visitor.status("Puzzles made")).toContainText("no tour");
  await visitor.open("set?size=2x2&piece=wazir&difficulty=hard");
  await expect(visitor.status("Puzzles made")).toContainText("try a lower difficulty");
});

test("the heading follows the moves, unless the user wrote it", async ({ page, visitor }) => {
  const heading = page.locator(".sheet.puzzles .title");
  await visitor.open("set?size=5x5&limit=1");
  await visitor.button("Hidato").click();
  await expect(heading).toHaveText("Hidato");
  await page.getByLabel("Piece").selectOption("knight");
  await expect(heading).toHaveText("Knight's tour");
  await visitor.enter("Heading", "Class 4");
  await visitor.button("Zip").click();
  await expect(page.locator(".sheet.puzzles .waypoints")).toBeVisible();
  await expect(heading).toHaveText("Class 4");
});

test("a link without the key stays without it", async ({ page, visitor }) => {
  await visitor.open("set?size=5x5&piece=king&limit=1");
  await page.getByLabel("With the key").uncheck();
  await page.reload();
  await expect(page.locator(".sheet.puzzles")).toBeVisible();
  await expect(page.locator(".sheet.key")).toHaveCount(0);
});
