import { expect, test } from "./visitor";

/** The pair of squares is a knight's move apart. */
function isLeap([row, col]: number[], [nextRow, nextCol]: number[]): boolean {
  return Math.abs((Number(row) - Number(nextRow)) * (Number(col) - Number(nextCol))) === 2;
}

test("it opens on a solved chessboard, says what that is, and plays it out", async ({ page, visitor }) => {
  await page.goto("");
  await expect(visitor.status("Answer")).toContainText("A tour of 64 cells");
  await expect(page.locator(".tour .steps text")).toHaveCount(64);
  await expect(page.getByRole("main")).toContainText("a chess knight visits every square of the board exactly once");
  await expect(page.getByRole("main")).not.toContainText(/engine|CNF|varisat/i);
  await visitor.unfold("How it was found");
  await expect(visitor.status("Answer")).toContainText("Engine: sat-step");
  await visitor.button("Watch one").click();
  await expect(page.locator(".piece")).toBeVisible();
});

test("the form changes the problem, and Back undoes that", async ({ page, visitor }) => {
  await visitor.open("explore?size=8x8&closed");
  await visitor.enter("Rows", "5");
  await visitor.enter("Columns", "5");
  await expect(visitor.status("Answer")).toContainText("No tour exists");
  await visitor.unfold("More rules");
  await page.getByLabel("Shape").selectOption("torus");
  await expect(visitor.status("Answer")).toContainText("A tour of 25 cells");
  await page.getByLabel("Piece").selectOption("other");
  await visitor.enter("Leaps, such as 3,4 or 0,3+2,2", "0,1+2,2");
  await visitor.expectAddress("explore?size=5x5&closed&shape=torus&piece=0,1+2,2");
  await page.goBack();
  await page.goBack();
  await expect(page.getByLabel("Shape")).toHaveValue("");
  await expect(visitor.status("Answer")).toContainText("No tour exists");
});

test("layers make a box, and hexagons take no piece", async ({ page, visitor }) => {
  await visitor.open("explore?size=4x4&piece=zebra");
  await visitor.unfold("More rules");
  await page.getByLabel("Shape").selectOption("hex");
  await expect(page.getByText("4×4 board, 16 cells, hexagons, open")).toBeVisible();
  await page.getByLabel("Shape").selectOption("");
  await visitor.enter("Layers", "4");
  await expect(visitor.status("Answer")).toContainText("A tour of 64 cells");
});

test("clicks place and remove each kind of mark, and a reload keeps them", async ({ page, visitor }) => {
  await visitor.open("explore?size=6x6");
  const clicks = {
    Start: ["b1", "a1"],
    End: ["f1"],
    Hole: ["c3", "d3", "e5", "e5"],
    Waypoint: ["a6", "f6"],
    Wall: ["a2", "b4"],
    Link: ["e1", "f3"],
  };
  for (const [tool, squares] of Object.entries(clicks)) {
    await visitor.choose(tool);
    await visitor.click(...squares);
  }
  await visitor.choose("Clue");
  await visitor.enter("Number", "2");
  await visitor.click("b3");
  await visitor.expectAddress(
    "explore?size=6x6&start=a1&end=f1&hole=c3&hole=d3&via=a6&via=f6&wall=a2-b4&link=e1-f3&clue=b3=2",
  );
  await page.reload();
  await expect(page.locator(".summary")).toHaveText(
    "6×6 board, 34 cells, knight, 1 wall, open, 3 clues, 1 link, 2 waypoints",
  );
  await visitor.choose("Hole");
  await visitor.click("b4", "a1");
  await visitor.expectAddress(
    "explore?size=6x6&end=f1&hole=c3&hole=d3&via=a6&via=f6&link=e1-f3&clue=b3=2&hole=b4&hole=a1",
  );
  await visitor.button("Clear all").click();
  await visitor.expectAddress("explore?size=6x6");
});

test("marks outlast a change of size or piece for as long as they fit", async ({ page, visitor }) => {
  await visitor.open("explore?size=6x6&hole=c5&hole=d2&wall=a1-b3");
  await visitor.enter("Rows", "7");
  await visitor.unfold("More rules");
  await page.getByLabel("Shape").selectOption("torus");
  await visitor.expectAddress("explore?size=7x6&hole=c5&hole=d2&wall=a1-b3&shape=torus");
  await page.getByLabel("Piece").selectOption("king");
  await visitor.expectAddress("explore?size=7x6&hole=c5&hole=d2&shape=torus&piece=king");
  await visitor.enter("Rows", "4");
  await visitor.expectAddress("explore?size=4x6&hole=d2&shape=torus&piece=king");
  await expect(visitor.notice).toContainText("1 mark had to go");
  await page.goBack();
  await visitor.expectAddress("explore?size=7x6&hole=c5&hole=d2&shape=torus&piece=king");
  await visitor.enter("Layers", "0");
  await visitor.expectAddress("explore?size=7x6&hole=c5&hole=d2&shape=torus&piece=king");
});

test("a clue takes a new number, and clearing an empty cell changes nothing", async ({ page, visitor }) => {
  await visitor.open("explore?title=Mine&size=5x5&clue=a1=1&seed=3");
  await page.getByRole("application").focus();
  await visitor.press("Backspace", "3");
  await expect(page.getByLabel("Number", { exact: true })).toHaveValue("3");
  await visitor.expectAddress("explore?title=Mine&size=5x5&clue=a1=1&seed=3");
  await visitor.click("a1");
  await visitor.expectAddress("explore?size=5x5&clue=a1=3");
  await visitor.click("a1");
  await visitor.expectAddress("explore?size=5x5");
});

test("a board that must be square is resized as a square", async ({ visitor }) => {
  await visitor.open("explore?size=6x6&closed&symmetry=quarter");
  await visitor.enter("Rows", "10");
  await visitor.expectAddress("explore?size=10x10&closed&symmetry=quarter");
  await expect(visitor.status("Answer")).toContainText("A tour of 100 cells");
});

test("optional cells and requirements have controls", async ({ page, visitor }) => {
  await visitor.open("explore?size=3x3&closed");
  await visitor.choose("Optional");
  await visitor.click("b2");
  await expect(visitor.status("Answer")).toContainText("A tour of 8 cells");
  await page.getByLabel("No sharp turns").check();
  await expect(visitor.status("Answer")).toContainText("No tour exists");
  await page.getByLabel("No sharp turns").uncheck();
  await page.getByLabel("Any cell may be left out").check();
  await page.getByLabel("Piece").selectOption("king");
  await visitor.enter("Add a requirement", "visit(*) = 5");
  await expect(visitor.status("Answer")).toContainText("A tour of 5 cells");
  await visitor.enter("Requirement 1", "visits(*) = 5");
  await expect(visitor.notice).toContainText("visits");
  await expect(page.getByLabel("Requirement 1: not in force")).toHaveValue("visits(*) = 5");
  await page.getByLabel("Requirement 1").clear();
  await visitor.press("Enter");
  await visitor.expectAddress("explore?size=3x3&closed&optional=*&piece=king");
});

test("the first waypoint shows, although it is no rule yet", async ({ page, visitor }) => {
  await visitor.open("explore?size=5x5");
  await visitor.choose("Waypoint");
  await visitor.click("c3");
  await expect(page.locator(".overlay .selected")).toBeVisible();
  await visitor.click("d4");
  await expect(page.locator(".waypoints text")).toHaveText(["1", "2"]);
});

test("a reason is drawn and explained", async ({ page, visitor }) => {
  await visitor.open("explore?size=4x4");
  await expect(visitor.status("Answer")).toContainText("No tour exists");
  await expect(visitor.status("Answer")).toContainText("Remove the cells b3, c3, b2 and c2.");
  await expect(page.locator(".reason .cut")).toBeVisible();
  await expect(page.getByRole("list", { name: "Key" }).getByRole("listitem").first().locator(".sample")).toBeVisible();
});

test("weights come with their legend", async ({ visitor }) => {
  await visitor.open("explore?size=3x8&closed");
  await expect(visitor.status("Answer")).toContainText("An orange cell weighs more than 0");
  expect(await visitor.save("SVG")).toContain("orange");
});

test("a tour is played out, and can be stepped through", async ({ page, visitor }) => {
  await visitor.open("explore?size=3x4");
  await page.getByLabel("Step").fill("5");
  await expect(page.locator(".trail .number")).toHaveText(["1", "2", "3", "4"]);
  await expect(page.locator(".piece")).toBeVisible();
  await visitor.button("Watch").click();
  await expect(page.locator(".tour .steps text")).toHaveCount(12);
  await expect(visitor.button("Watch")).toBeVisible();
});

test("another search and another style are in the address", async ({ page, visitor }) => {
  await visitor.open("explore?size=8x8");
  const first = await visitor.save("JSON");
  await visitor.button("Look for another").click();
  await visitor.choose("Line");
  await visitor.expectAddress("explore?size=8x8&seed=1&style=line");
  await expect(page.locator(".tour .steps")).toHaveCount(0);
  const second = await visitor.save("JSON");
  expect(second).not.toBe(first);
  await page.reload();
  expect(await visitor.save("JSON")).toBe(second);
});

test("a search that finds the same tour, in either direction, says so", async ({ visitor }) => {
  await visitor.open("explore?size=3x3&hole=b2&closed");
  await expect(visitor.status("Answer")).not.toContainText("the same tour");
  for (const seed of [1, 2, 3, 4]) {
    await visitor.button("Look for another").click();
    await visitor.expectAddress(`explore?size=3x3&hole=b2&closed&seed=${seed}`);
    await expect(visitor.status("Answer")).toContainText("the same tour");
  }
  // A slow search takes the verdict's place for a while.
  await visitor.aheadOfTheSolver(async () => {
    await visitor.button("Look for another").click();
    await expect(visitor.status("Answer")).toContainText("Searching");
  });
  await expect(visitor.status("Answer")).toContainText("the same tour");
});

test("a closed tour of 100×100 is saved as JSON", async ({ visitor }) => {
  await visitor.open("explore?size=100x100&closed");
  const { tour } = JSON.parse(await visitor.save("JSON")) as { tour: number[][] };
  expect(new Set(tour.map(String)).size).toBe(10_000);
  expect(tour.every((square, step) => isLeap(square, tour.at(step - 1) ?? []))).toBe(true);
});

test("the picture and both CNFs are saved", async ({ visitor }) => {
  await visitor.open("explore?size=5x5");
  expect(await visitor.save("SVG")).toMatch(/^<svg[^]*class="tour"[^]*5x5 board, 25 cells/);
  await visitor.unfold("As text, or for a SAT solver");
  expect(await visitor.save("Step CNF")).toMatch(/^c var 1 = cell 0,0 step 0$[^]*^p cnf \d+ \d+$[^]* 0\n$/m);
  expect(await visitor.save("Edge CNF")).toMatch(/^p cnf \d+ \d+$/m);
});
