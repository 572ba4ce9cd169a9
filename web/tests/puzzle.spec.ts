// Games in which numbers are filled in.

import { expect, test } from "./visitor";

const RING = "play?size=3x3&piece=wazir&hole=b2&clue=a3=1&clue=c2=4";
/** Its one solution has the rows 9 8 4 5, 10 7 6 3, 11 12 2 1 and 13 14 15 16. */
const HIDATO = "play?size=4x4&piece=king&clue=a4=9&clue=d4=5&clue=b3=7&clue=c3=6&clue=b2=12&clue=d2=1&clue=d1=16";

test("a cell is picked and its number typed, and digits do not join across a click", async ({ visitor }) => {
  await visitor.open("play?size=6x6&piece=king&clue=a1=1");
  await visitor.click("c3");
  await visitor.press("3");
  await visitor.click("e5");
  await visitor.press("4");
  await visitor.click("f1");
  await visitor.press("2", "7");
  await visitor.expectEntries("c3=3 e5=4 f1=27");
  await visitor.click("f1");
  await visitor.button("9").click();
  await visitor.expectEntries("c3=3 e5=4 f1=9");
  // The click places 2, which the typed number replaces in the same move.
  await visitor.click("a1", "b2");
  await visitor.press("1", "5");
  await visitor.expectEntries("c3=3 e5=4 f1=9 b2=15");
  await visitor.button("Undo").click();
  await visitor.expectEntries("c3=3 e5=4 f1=9");
});

test("clicks count on from a number, upwards and downwards", async ({ visitor }) => {
  await visitor.open(RING);
  await visitor.click("c2", "c2", "c3", "b3");
  await visitor.expectEntries("c3=3 b3=2");
  await visitor.click("c2", "c1", "b1", "a1", "a2");
  await expect(visitor.status("Game")).toContainText("Solved!");
});

test("a stroke keeps to a chosen count-down, and passes through given numbers", async ({ visitor }) => {
  await visitor.open("play?size=4x4&piece=wazir&clue=b1=9&clue=d1=7");
  await visitor.choose("Count down");
  await visitor.stroke("b1 d1 d3 d2", 2);
  await visitor.expectEntries("c1=8 d2=6");
  await visitor.choose("Count up");
  await visitor.stroke("b1 a1 a2");
  await visitor.expectEntries("c1=8 d2=6 a1=10 a2=11");
});

test("a hole takes no number", async ({ visitor }) => {
  await visitor.open(RING);
  await visitor.click("b2");
  await visitor.press("5", "ArrowUp", "2");
  await visitor.expectEntries("b3=2");
});

test("after a reload, Undo brings back the number that was erased", async ({ page, visitor }) => {
  await visitor.open(`${HIDATO}&put=a1=13&put=b1=14&put=c1=15`);
  await visitor.click("a1");
  await visitor.button("Erase").click();
  await visitor.expectEntries("b1=14 c1=15");
  await page.reload();
  await visitor.button("Undo").click();
  await visitor.expectEntries("a1=13 b1=14 c1=15");
});

test("a number that breaks a rule is marked at once, and a wrong one when asked", async ({ page, visitor }) => {
  await visitor.open(`${HIDATO}&put=c1=13&put=b4=8&put=d3=4`);
  const marks = page.locator(".overlay .wrong");
  await visitor.click("a3");
  await visitor.press("2");
  await expect(visitor.status("Game")).toContainText("No move leads from 1 at d2 to 2 at a3.");
  await expect(marks).toHaveCount(1);
  await visitor.press("Delete");
  await expect(marks).toHaveCount(0);
  await visitor.button("Am I right so far?").click();
  await expect(visitor.status("Advice")).toContainText("It went wrong with 13 at c1 and 4 at d3.");
  await expect(page.locator(".trail .number")).toHaveCount(10);
  await visitor.click("c1");
  await visitor.press("Backspace");
  await visitor.expectEntries("b4=8 d3=4");
  await expect(marks).toHaveCount(1);
});

test("a hint is a step of explain, beside the player's numbers, and keeps the focus", async ({ page, visitor }) => {
  await visitor.open(`${HIDATO}&put=b4=8`);
  await visitor.button("Hint").focus();
  await visitor.press("Enter");
  await expect(visitor.status("Advice")).toContainText(/^A hint(\d+) must be at [a-d][1-4], /);
  await expect(visitor.button("Hint")).toBeFocused();
  await expect(page.locator(".trail .number")).toHaveCount(8);
  await expect(page.locator(".number.deduced")).toHaveCount(1);
  await visitor.press("Tab", "Tab", "Enter");
  await expect(visitor.button("Hint")).toBeFocused();
  for (let placed = 9; placed < 16; placed += 1) {
    await expect(visitor.status("Game")).toContainText(`${placed} of 16`);
    await visitor.press("Enter");
    await visitor.button(/^Put \d+ at/).click();
  }
  await expect(visitor.status("Game")).toContainText("Solved!");
});

test("pencil marks are added and removed, and outlast a reload", async ({ page, visitor }) => {
  await visitor.open(HIDATO);
  await visitor.button("Pencil marks").click();
  for (const digits of [["1", "3"], ["2"], ["4"], ["2"]]) {
    await visitor.click("a1");
    await visitor.press(...digits);
  }
  await visitor.expectAddress(`${HIDATO}&note=a1=13&note=a1=4`);
  await page.reload();
  await expect(page.locator(".notes")).toHaveText("4 13");
  await visitor.click("a1");
  await visitor.press("Delete");
  await visitor.expectAddress(HIDATO);
});

test("Explore hides the tour of a puzzle that has only requirements", async ({ visitor }) => {
  await visitor.open("play?size=4x4&piece=wazir&closed&optional=*&require=turn(a1 c3)=2");
  await visitor.follow("Explore");
  await expect(visitor.status("Answer")).toContainText("It has a solution");
});

test("Explore does not give a player's puzzle away", async ({ page, visitor }) => {
  await visitor.open(`${HIDATO}&put=b4=8`);
  await visitor.follow("Explore");
  await expect(visitor.status("Answer")).toContainText("It has a solution");
  await expect(page.locator(".tour")).toHaveCount(0);
  await expect(visitor.button("Watch")).toHaveCount(0);
  await visitor.button("Show the solution").click();
  await expect(page.locator(".tour")).toBeVisible();
  await visitor.follow("Play");
  await expect(visitor.status("Game")).toContainText("8 of 16");
});

test("no question in Explore and no file gives a player's puzzle away", async ({ page, visitor }) => {
  await visitor.open(`${HIDATO}&by=move`);
  await visitor.follow("Explore");
  await expect(visitor.button("JSON")).toBeDisabled();
  await visitor.choose("Count");
  await expect(page).toHaveURL(/ask=count/);
  await visitor.settle();
  await expect(visitor.status("Answer")).toContainText("That stays hidden");
  const blank = await visitor.save("SVG");
  await visitor.choose("Explain");
  await expect(visitor.status("Answer")).toContainText("One solution");
  expect(await visitor.save("SVG")).toBe(blank);
  await visitor.choose("Count");
  await visitor.button("Show the solution").click();
  await expect(visitor.status("Answer")).toContainText("1 tour");
  expect(await visitor.save("SVG")).not.toBe(blank);
});

test("the picked cell takes digits after a button, and they do not join across an Undo", async ({ visitor }) => {
  await visitor.open(HIDATO);
  await visitor.click("a1");
  await visitor.button("Hint").click();
  await visitor.press("1", "Control+z", "3");
  await visitor.expectEntries("a1=3");
  await visitor.press("Backspace");
  await visitor.expectEntries("");
});

test("a stroke with the pencil places no number", async ({ visitor }) => {
  await visitor.open(RING);
  await visitor.button("Pencil marks").click();
  await visitor.stroke("a3 c3");
  await visitor.press("3");
  await visitor.expectAddress(`${RING}&note=c3=3`);
});

test("on a phone, a hint's words and its board are in view together", async ({ page, visitor }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  await visitor.open(HIDATO);
  await visitor.button("Hint").evaluate((button: HTMLElement) => button.click());
  await expect(visitor.button(/^Put \d+ at/)).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("application")).toBeInViewport({ ratio: 1 });
});

test("a game outlasts each visit to Set, and whatever is done there", async ({ page, visitor }) => {
  await visitor.open(`${HIDATO}&limit=1`);
  for (const [cell, entries] of [
    ["a1", "a1=2"],
    ["b1", "a1=2 b1=2"],
  ] as const) {
    await visitor.click(cell);
    await visitor.press("2");
    await visitor.follow("Set");
    await visitor.button("Numbrix").click();
    await expect(page).toHaveURL(/piece=wazir/);
    await visitor.follow("Play");
    await visitor.expectEntries(entries);
  }
  await visitor.button("Undo").click();
  await visitor.expectEntries("a1=2");
});
