import { expect, test } from "./visitor";

/** The pair of squares is a knight's move apart. */
function isLeap([row, col]: number[], [nextRow, nextCol]: number[]): boolean {
  return Math.abs((Number(row) - Number(nextRow)) * (Number(col) - Number(nextCol))) === 2;
}

test("it opens on a solved chessboard", async ({ page, visitor }) => {
  await page.goto("");
  await expect(visitor.status("Answer")).toContainText("A tour of 64 cells");
  await expect(visitor.status("Answer")).toContainText("Engine: sat-step");
  await expect(page.locator(".tour .steps text")).toHaveCount(64);
});

test("the form changes the problem, and Back undoes that", async ({ page, visitor }) => {
  await visitor.open("explore?size=8x8&closed");
  await visitor.enter("Rows", "5");
  await visitor.enter("Columns", "5");
  await expect(visitor.status("Answer")).toContainText("No tour exists");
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
  await expect(page.locator(".heading p")).toHaveText(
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
});

test("counts are exact, past 32 and 64 bits too", async ({ page, visitor }) => {
  for (const [problem, count] of [
    ["size=6x8&closed", "55,488,142 tours"],
    ["size=12x12&piece=wazir&closed", "1,076,226,888,605,605,706 tours"],
    ["size=14x14&piece=wazir&closed", "56,126,499,620,491,437,281,263,608 tours"],
    ["size=4x5&start=a4&end=e1", "12 tours"],
  ] as const) {
    await visitor.open(`explore?${problem}`);
    await expect(visitor.status("Count")).toBeEmpty();
    await visitor.button("Count the tours").click();
    await expect(visitor.status("Count")).toContainText(count);
  }
  await page.getByLabel("Up to symmetry").check();
  await expect(visitor.status("Count")).toContainText("7 classes");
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
  expect(await visitor.save("Step CNF")).toMatch(/^c var 1 = cell 0,0 step 0$[^]*^p cnf \d+ \d+$[^]* 0\n$/m);
  expect(await visitor.save("Edge CNF")).toMatch(/^p cnf \d+ \d+$/m);
});

test("a pasted grid becomes a problem that can be edited", async ({ page, visitor }) => {
  await visitor.open("");
  await visitor.paste("1 0 -1\n0 0 0\n-1 0 7");
  await page.getByLabel("Moves").selectOption("king");
  await visitor.button("Solve it").click();
  await expect(visitor.notice).toContainText("0 for free cells, -1 for holes");
  await expect(visitor.notice.locator("code")).toHaveText(["0", "-1"]);
  await visitor.expectAddress("explore?size=3x3&piece=king&hole=c3&hole=a1&clue=a3=1&clue=c1=7");
  await expect(visitor.status("Answer")).toContainText("A tour of 7 cells");
  await visitor.choose("Hole");
  await visitor.click("c3");
  await expect(visitor.status("Answer")).toContainText("A tour of 8 cells");
});

test("a pasted model keeps its requirements and its optional cells", async ({ page, visitor }) => {
  await visitor.open("");
  await visitor.paste(`size = "4x4"\npiece = "wazir"\nclosed = true\noptional = "*"
    require = ["turn(a1) + turn(c2) >= 2", "-visit(*) = -6"]`);
  await visitor.button("Solve it").click();
  await expect(visitor.status("Answer")).toContainText("A tour of 6 cells");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("No cell twice");
  await page.reload();
  await visitor.enter("Columns", "5");
  await expect.poll(() => page.url()).toContain("size=4x5");
  await visitor.button("Count the tours").click();
  await expect(visitor.status("Count")).toContainText("1 tour");
  await page.getByLabel("Step").fill("3");
  await expect(page.getByLabel("Step")).toHaveAttribute("max", "6");

  await visitor.enter("Columns", "2");
  await expect(visitor.notice.locator("code").last()).toContainText("turn(→c2)");
  await expect(visitor.status("Answer")).toContainText("A tour of 6 cells");
});

test("a pasted puzzle says when its moves are only assumed", async ({ page, visitor }) => {
  await visitor.open("");
  await visitor.paste("1 2 .\n. . .\n. . 9");
  await visitor.button("Solve it").click();
  await expect(visitor.notice).toContainText("For a Hidato or a Numbrix, choose its moves");
  await visitor.button("Paste…").click();
  await page.getByLabel("Moves").selectOption("king");
  await visitor.button("Solve it").click();
  await expect(visitor.status("Answer")).toContainText("A tour of 9 cells");
  await expect(visitor.notice).not.toContainText("choose its moves");
});

test("the example of a grid has a tour", async ({ page, visitor }) => {
  await visitor.open("");
  await visitor.paste((await page.getByLabel("Text of the puzzle").getAttribute("placeholder")) ?? "");
  await visitor.button("Solve it").click();
  await expect(visitor.status("Answer")).toContainText("A tour of 11 cells");
});

test("a graph's file is opened, and its vertices keep their names", async ({ page, visitor }) => {
  await visitor.open("");
  await visitor.button("Paste…").click();
  const buffer = Buffer.from('digraph { Rome -> "São Paulo" -> Oslo }');
  await page.getByLabel("Or open a file").setInputFiles({ name: "trip.dot", mimeType: "text/plain", buffer });
  await expect(page.getByLabel("Text of the puzzle")).toHaveValue(/São/);
  await visitor.button("Solve it").click();
  await expect(visitor.status("Answer")).toContainText("A tour of 3 vertices");
  await page.reload();
  await page.getByText("The tour as text").click();
  await expect(page.getByLabel("The cells in order")).toHaveValue("Rome São Paulo Oslo");
});

test("a file may be UTF-8 or UTF-16, and no other encoding is guessed", async ({ page, visitor }) => {
  await visitor.open("");
  await visitor.button("Paste…").click();
  for (const [text, buffer] of [
    ["Köln -> Rome", Buffer.from("\ufeffKöln -> Rome", "utf16le")],
    ["Köln -> Lima", Buffer.from("\ufeffKöln -> Lima", "utf16le").swap16()],
    ["Köln -> Oslo", Buffer.from("Köln -> Oslo", "utf8")],
  ] as const) {
    await page.getByLabel("Or open a file").setInputFiles({ name: "trip.txt", mimeType: "text/plain", buffer });
    await expect(page.getByLabel("Text of the puzzle")).toHaveValue(text);
  }
  const buffer = Buffer.from("Köln -> Bern", "latin1");
  await page.getByLabel("Or open a file").setInputFiles({ name: "trip.txt", mimeType: "text/plain", buffer });
  await expect(page.getByRole("dialog")).toContainText("save it as UTF-8");
});
