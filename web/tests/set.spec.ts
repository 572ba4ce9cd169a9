import { expect, test } from "./visitor";

for (const kind of ["Knight", "Hidato", "Numbrix", "Honeycomb", "Zip"]) {
  test(`a puzzle of the kind ${kind} can be played, and has one solution`, async ({ page, visitor }) => {
    await visitor.open("set?size=6x6&limit=2");
    await visitor.button(kind).click();
    await expect(visitor.status("Puzzles made")).toContainText("2 medium puzzles");
    await expect(page.locator(".sheet.puzzles .waypoints")).toHaveCount(kind === "Zip" ? 2 : 0);
    await page.getByRole("link", { name: "Play puzzle 2" }).click();
    await expect(visitor.status("Game")).toContainText(/\d+ of \d+/);
    await visitor.follow("Explore");
    await visitor.choose("Count");
    await expect(page.locator(".verdict h2")).toHaveText("1 tour");
  });
}

test("each visit has new puzzles, and an address gives the same ones again", async ({ page, visitor }) => {
  await visitor.open("set?size=6x6&piece=king&difficulty=hard");
  const earlier = await visitor.save("Puzzles as SVG");
  await visitor.open("set?size=6x6&piece=king");
  await visitor.choose("Hard");
  await expect(visitor.status("Puzzles made")).toContainText("6 hard puzzles");
  const first = await visitor.save("Puzzles as SVG");
  expect(first).not.toBe(earlier);
  await page.reload();
  expect(await visitor.save("Puzzles as SVG")).toBe(first);
  await visitor.button("Make others").click();
  await visitor.settle();
  expect(await visitor.save("Puzzles as SVG")).not.toBe(first);
  expect(await visitor.save("Key as SVG")).toContain("answers");
  await page.goBack();
  expect(await visitor.save("Puzzles as SVG")).toBe(first);
});

test("Set, then Play, then Set returns to the same sheet", async ({ page, visitor }) => {
  await visitor.open("set?size=5x5&piece=king&difficulty=easy&walls=1&heading=Class%204");
  const key = await visitor.save("Key as SVG");
  await visitor.follow("Play puzzle 2");
  await expect(page).toHaveURL(/#play/);
  const first = page.url();
  await visitor.button("Next puzzle").click();
  await expect(page).not.toHaveURL(first);
  await page.reload();
  await visitor.follow("Explore");
  await visitor.follow("Set");
  expect(await visitor.save("Key as SVG")).toBe(key);
});

test("one puzzle is replaced, and the others stay", async ({ page, visitor }) => {
  const puzzles = async () => {
    await visitor.settle();
    await expect(page.locator(".sheet.puzzles")).toBeVisible();
    const links = await page.getByRole("link", { name: "Play puzzle" }).all();
    return Promise.all(links.map((link) => link.getAttribute("href")));
  };
  await visitor.open("set?size=5x5&piece=king&limit=3&seed=1");
  const seen = await puzzles();
  for (const times of [1, 2]) {
    await visitor.button("Replace puzzle 2").click();
    await expect(page).toHaveURL(new RegExp(`(&replace=2){${times}}`));
    const [first, second = null, third] = await puzzles();
    expect([first, third]).toEqual([seen[0], seen[2]]);
    expect(seen).not.toContain(second);
    seen.push(second);
  }
  await visitor.enter("How many", "4");
  await expect(visitor.status("Puzzles made")).toContainText("4 medium puzzles");
  expect((await puzzles()).slice(0, 3)).toEqual([seen[0], seen[4], seen[2]]);
});

test("walls are chosen for each puzzle", async ({ page, visitor }) => {
  await visitor.open("set?size=6x6&piece=wazir&zip=yes&limit=1&seed=1");
  await visitor.enter("Walls", "3");
  await expect(page.getByRole("link", { name: "Play puzzle 1" })).toHaveAttribute("href", /(&wall=[^&]*){3}&via/);
});

test("another kind of puzzle keeps the user's outline", async ({ page, visitor }) => {
  await visitor.open("set?size=5x6&piece=king&hole=a1&hole=c3&limit=1");
  await visitor.button("Honeycomb").click();
  await expect(page).toHaveURL(/size=5x6&hole=a1&hole=c3&shape=hex&/);
  await visitor.button("Hidato").click();
  await expect(page).toHaveURL(/size=5x6&hole=a1&hole=c3&piece=king&/);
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
    await visitor.choose("Puzzles");
    expect(await printedWidths()).toEqual([points, points]);
    await visitor.choose("Key only");
    await expect(page.locator(".sheet")).toHaveClass("sheet key");
    expect(await printedWidths()).toEqual([points]);
  });
}

test("a board that has no puzzles says why", async ({ visitor }) => {
  await visitor.open("set?size=4x4");
  await expect(visitor.status("Puzzles made")).toContainText("no tour, and so no puzzle; Explore says why");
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
  await visitor.choose("Puzzles");
  await page.reload();
  await expect(page.locator(".sheet.puzzles")).toBeVisible();
  await expect(page.locator(".sheet.key")).toHaveCount(0);
});

test("each puzzle of a sheet is taken up where it was left", async ({ page, visitor }) => {
  await visitor.open("set?size=5x5&piece=king&limit=2&seed=1");
  const games = [];
  for (const link of ["Play puzzle 1", "Play puzzle 2"]) {
    await visitor.follow(link);
    await visitor.button("Hint").click();
    await visitor.button(/^Put \d+ at/).click();
    await expect(page).toHaveURL(/put=/);
    games.push(page.url());
    await visitor.follow("Set");
  }
  await visitor.follow("Play puzzle 1");
  await expect(page).toHaveURL(games[0] ?? "");
});

test("a puzzle is played at the size that was just typed", async ({ page, visitor }) => {
  await visitor.open("set?size=5x5&piece=king&limit=1");
  await visitor.type("Rows", "4");
  await visitor.follow("Play puzzle 1");
  await expect(page).toHaveURL(/#play\?size=4x5&piece=king&clue=/);
});

test("a kind keeps the size and the clues, and tells of a mark that has to go", async ({ page, visitor }) => {
  await visitor.open("set?size=6x6&piece=wazir&limit=1");
  await visitor.button("Hidato").click();
  await expect(page).toHaveURL(/size=6x6&piece=king&/);
  await visitor.open("set?size=4x4&piece=king&clue=a1=1&link=a1-b2&limit=1");
  await visitor.button("Numbrix").click();
  await expect(visitor.notice).toContainText("1 mark had to go");
  await expect(page).toHaveURL(/size=4x4&clue=a1=1&piece=wazir&/);
});

test("the seed of a tour does not choose the puzzles", async ({ page, visitor }) => {
  await visitor.open("explore?size=4x4&piece=king&limit=1&seed=1");
  await visitor.follow("Set");
  await expect(page).toHaveURL(/#set.*&seed=(?!1$)/);
});
