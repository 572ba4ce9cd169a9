// What Explore answers besides a tour: counts, the best tour and explanations.

import { expect, test } from "./visitor";

const HIDATO = "9 . . 5\n. 7 6 .\n. 12 . 1\n. . . 16";

test("counts are exact, past 32 and 64 bits too", async ({ page, visitor }) => {
  for (const [problem, count] of [
    ["size=6x8&closed", "55,488,142 tours"],
    ["size=12x12&piece=wazir&closed", "1,076,226,888,605,605,706 tours"],
    ["size=14x14&piece=wazir&closed", "56,126,499,620,491,437,281,263,608 tours"],
    ["size=4x5&start=a4&end=e1", "12 tours"],
  ] as const) {
    await visitor.open(`explore?${problem}`);
    await visitor.choose("Count");
    await expect(visitor.status("Answer")).toContainText(count);
  }
  await page.getByLabel("Up to symmetry").check();
  await expect(visitor.status("Answer")).toContainText("7 classes");
});

test("a count is split by a sum, or drawn as a heat map whose cells can be picked", async ({ page, visitor }) => {
  await visitor.open("explore?size=4x4&piece=wazir&closed&ask=count");
  await page.getByLabel("Show").selectOption("turns");
  await expect(page.getByRole("row")).toHaveText(["TurnsTours", "84", "122"]);
  await visitor.open("explore?size=5x5&ask=count");
  await page.getByLabel("Show").selectOption("end");
  await expect(page.locator(".heat .scale")).toBeVisible();
  await visitor.unfold("The numbers");
  await expect(page.getByRole("row", { name: "a1 304" })).toBeVisible();
  expect(await visitor.save("SVG")).toContain("864 tours");
  await visitor.click("c3");
  await visitor.expectAddress("explore?size=5x5&start=c3&ask=count&by=end");
  await expect(visitor.status("Answer")).toContainText("64 tours");
});

test("the best tour comes with its bound", async ({ page, visitor }) => {
  await visitor.open("explore?size=4x4&start=a1");
  await visitor.choose("The best");
  await expect(visitor.status("Answer")).toContainText("A path of 15 cells");
  await expect(visitor.status("Answer")).toContainText("none has more than 15 cells");
  await expect(page.locator(".tour .steps text")).toHaveCount(15);
  await visitor.open("explore?size=6x6&closed&ask=best");
  await page.getByLabel("Goal").selectOption("turns");
  await expect(visitor.status("Answer")).toContainText("A closed tour with 32 turns");
  await page.getByLabel("Goal").selectOption("maximise");
  await visitor.enter("Sum", "straight(*)");
  await expect(visitor.status("Answer")).toContainText("straight(*) = 4");
  expect(JSON.parse(await visitor.save("JSON"))).toMatchObject({ value: 4 });
});

test("a best tour that is not proved says so, and offers a longer search", async ({ visitor }) => {
  await visitor.open("explore?size=20x20&uncrossed&ask=best&seconds=1");
  await expect(visitor.status("Answer")).toContainText("A better one may exist");
  await visitor.button("Search for 5 s").click();
  await visitor.expectAddress("explore?size=20x20&uncrossed&ask=best&seconds=5");
});

test("a pasted puzzle is walked through one step at a time", async ({ page, visitor }) => {
  await visitor.open("");
  await visitor.paste(HIDATO);
  await page.getByLabel("Moves").selectOption("king");
  await visitor.button("Explain it").click();
  await expect(visitor.status("Answer")).toContainText("The puzzle has one solution, and is hard.");
  await expect(page.locator(".deduced")).toHaveCount(0);
  await visitor.button("First step").click();
  await visitor.button("Next step").click();
  await expect(visitor.status("Answer")).toContainText("Step 2 of 9: 14 must be at b1");
  await expect(page.locator(".deduced")).toHaveText(["13", "14"]);
  await visitor.unfold("Spare clues");
  await expect(visitor.status("Answer")).toContainText("16 at d1");
});

test("a mistyped clue is marked, and so is where two solutions differ", async ({ page, visitor }) => {
  await visitor.open("");
  await visitor.paste(HIDATO.replace("9", "10"));
  await page.getByLabel("Moves").selectOption("king");
  await visitor.button("Explain it").click();
  await expect(visitor.status("Answer")).toContainText(/cannot all hold.*10 at a4/);
  expect(await page.locator(".overlay .marked").count()).toBeGreaterThan(1);
  await visitor.open("explore?size=2x2&piece=king&clue=a1=1&clue=b2=4&ask=explain");
  await expect(visitor.status("Answer")).toContainText("More than one solution");
  await expect(page.locator(".overlay .marked")).toHaveCount(2);
  const placeOfTwo = () => page.locator(".trail .number", { hasText: "2" }).getAttribute("transform");
  const first = await placeOfTwo();
  await visitor.choose("Second solution");
  await expect.poll(placeOfTwo).not.toBe(first);
});
