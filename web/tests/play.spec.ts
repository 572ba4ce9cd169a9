// Games in which a piece moves or a line grows.

import { parseOptions } from "../src/address/address";
import { isSame } from "../src/address/statement";
import { expect, test } from "./visitor";

const ZIP = "play?size=3x3&piece=wazir&start=a3&end=c1&via=a3&via=a1&via=c3&via=c1";

test("the knight moves, and Undo and Redo outlast a reload", async ({ page, visitor }) => {
  await visitor.open("play?size=5x5");
  await visitor.click("a1");
  await expect(visitor.status("Game")).toContainText("Move to b3 or c2.");
  await visitor.click("b3", "c5", "e4", "c5");
  await visitor.expectAddress("play?size=5x5&put=a1=1&put=b3=2&put=c5=3");
  await visitor.click("a1");
  await visitor.button("Go back here").click();
  await visitor.expectEntries("a1=1");
  await page.reload();
  await visitor.button("Undo").click();
  await visitor.expectEntries("a1=1 b3=2 c5=3");
  await visitor.press("Control+z");
  await visitor.expectEntries("a1=1 b3=2 c5=3 e4=4");
  await page.reload();
  await visitor.button("Redo").click();
  await visitor.expectEntries("a1=1 b3=2 c5=3");
});

test("a click on the first cell of a finished tour loses nothing", async ({ visitor }) => {
  await visitor.open("play?size=3x3&hole=b2&closed");
  await visitor.click("a1", "b3", "c1", "a2", "c3", "b1", "a3", "c2", "a1", "a3");
  await visitor.settle();
  await expect(visitor.status("Game")).toContainText("Solved!");
  await visitor.button("Undo").click();
  await expect(visitor.status("Game")).toContainText("7 of 8");
});

test("Undo does not bring back another game", async ({ visitor }) => {
  await visitor.open("play?size=5x5");
  await visitor.click("a1", "b3");
  await visitor.expectEntries("a1=1 b3=2");
  await visitor.open("play?size=5x5&put=e5=1");
  await expect(visitor.button("Undo")).toBeDisabled();
  await visitor.press("Control+z");
  await visitor.click("c4");
  await visitor.expectEntries("e5=1 c4=2");
});

test("waypoints in another order make another game, and other options do not", () => {
  const zip = parseOptions("size=3x3&via=a3&via=c1");
  expect(isSame(zip, parseOptions("via=a3&size=3x3&via=c1"))).toBe(true);
  expect(isSame(zip, parseOptions("size=3x3&via=c1&via=a3"))).toBe(false);
});

test("Undo takes Start over back, even after a visit to Explore", async ({ visitor }) => {
  await visitor.open("play?size=5x5&put=a1=1");
  await visitor.button("Start over").click();
  await visitor.follow("Explore");
  await visitor.follow("Play");
  await visitor.button("Undo").click();
  await visitor.expectEntries("a1=1");
});

test("a false move is refused", async ({ visitor }) => {
  await visitor.open("play?size=5x5&hole=c2&start=a1");
  await visitor.click("a2");
  await expect(visitor.notice).toContainText("No move leads from 1 at a1 to 2 at a2.");
  await visitor.click("c2");
  await expect(visitor.notice).toContainText("c2 is a hole");
  await visitor.expectAddress("play?size=5x5&hole=c2&start=a1");
});

test("hints alone finish a game", async ({ visitor }) => {
  await visitor.open("play?size=3x4");
  for (let placed = 0; placed < 12; placed += 1) {
    await expect(visitor.status("Game")).toContainText(`${placed} of 12`);
    await visitor.button("Hint").click();
    if (placed > 0) await expect(visitor.status("Advice")).toContainText("safe");
    await visitor
      .button(/^Play [a-d][1-3]$/)
      .first()
      .click();
  }
  await expect(visitor.status("Game")).toContainText("Solved!");
});

test("a lost game gets its reason, and goes back to before the mistake", async ({ page, visitor }) => {
  await visitor.open("play?size=6x6&closed&put=d4=1&put=b3=2&put=c5=3&put=e4=4");
  await visitor.button("Am I right so far?").click();
  await expect(visitor.status("Advice")).toContainText("It went wrong with 3 at c5.");
  await expect(page.getByRole("list", { name: "Key" })).toContainText("the moves that were played");
  await expect(page.locator(".reason")).toBeVisible();
  await visitor.button("Take back 2 moves").click();
  await expect(visitor.status("Advice")).toBeEmpty();
  await visitor.button("Hint").click();
  await expect(visitor.status("Advice")).toContainText("The only safe move is to a1.");
});

test("a problem with no tour is not the player's fault", async ({ visitor }) => {
  await visitor.open("play?size=4x4&put=a1=1");
  await visitor.button("Hint").click();
  await expect(visitor.status("Advice")).toContainText("the problem has no tour");
});

test("a path is drawn in one stroke, and the checker has the last word", async ({ visitor }) => {
  await visitor.open(`${ZIP}&link=a2-b2`);
  await visitor.stroke("a3 a2 a1 b1 b2 b3 c3 c2");
  await expect(visitor.status("Game")).toContainText("Not quite");
  await visitor.button("Undo").click();
  await visitor.expectEntries("");
  await visitor.open(ZIP);
  await visitor.stroke("a3 b3 a3 a2 a1 b1 b2 b3 c3 c2");
  await expect(visitor.status("Game")).toContainText("Solved!");
});

test("a fast stroke misses no cell, even where it cuts a corner", async ({ visitor }) => {
  await visitor.open("play?size=4x4&piece=wazir&start=a1");
  await visitor.stroke("a1 d1 d2 a2 b3", 1);
  await visitor.expectEntries("b1=2 c1=3 d1=4 d2=5 c2=6 b2=7 a2=8 a3=9 b3=10");
  await visitor.stroke("c2 c4", 1);
  await visitor.expectEntries("b1=2 c1=3 d1=4 d2=5 c2=6 c3=7 c4=8");
});

test("the mark of a possible move never hides a waypoint's number", async ({ page, visitor }) => {
  await visitor.open(`${ZIP}&put=a2=2`);
  await expect(page.locator(".choice")).toHaveCount(2);
  await expect(page.locator(".choice.ring")).toHaveCSS("fill", "none");
});

test("a waypoint cannot be reached before its turn", async ({ visitor }) => {
  await visitor.open(`${ZIP}&put=b3=2`);
  await expect(visitor.status("Game")).toContainText("Draw on from the end of the line, to b2.");
  await visitor.click("c3");
  await expect(visitor.notice).toContainText("Waypoint 2 must come before waypoint 3.");
  await visitor.expectEntries("b3=2");
});

test("a link is grey, as the instruction says", async ({ page, visitor }) => {
  await visitor.open(`${ZIP}&link=b1-b2`);
  await expect(page.locator(".heading")).toContainText("grey line");
  await expect(page.locator(".links")).toHaveCSS("stroke", "rgb(118, 118, 118)");
});

test("the hints for a Zip are drawn until one reaches the end of the line", async ({ page, visitor }) => {
  await visitor.open(ZIP);
  for (let placed = 2; placed < 9; placed += 1) {
    await expect(visitor.status("Game")).toContainText(`${placed} of 9`);
    await visitor.button("Hint").click();
    await expect(page.locator(".overlay .hint").first()).toBeVisible();
    while (await visitor.button("Next hint").isVisible()) await visitor.button("Next hint").click();
    await visitor.button(/^Play [a-c][1-3]$/).click();
  }
  await expect(visitor.status("Game")).toContainText("Solved!");
});

test("moves in the address that do not fit are named, and can be dropped", async ({ visitor }) => {
  await visitor.open("play?size=5x5&put=z9=1");
  await expect(visitor.status("Game")).toContainText("z9 is off the 5x5 board");
  await visitor.button("Start over").click();
  await expect(visitor.status("Game")).toContainText("0 of 25");
});

test("a game with optional cells is solved as soon as its rules hold", async ({ visitor }) => {
  await visitor.open("play?size=3x3&piece=wazir&closed&optional=*&require=visit(*)=4");
  await visitor.click("a1", "b1", "b2");
  await expect(visitor.status("Game")).toContainText("3 of at most 9");
  await visitor.button("Hint").click();
  await visitor.button("Play a2").click();
  await expect(visitor.status("Game")).toContainText("Solved!");
});

test("the next game has the kind and the size that were chosen, and Back returns", async ({ page, visitor }) => {
  await visitor.open("play?size=5x5&put=a1=1");
  await page.getByLabel("Size").selectOption("6x6");
  await visitor.button("New game").click();
  await visitor.expectAddress("play?size=6x6");
  await page.getByRole("combobox", { name: "Game" }).selectOption("Hidato");
  await page.getByLabel("Size").selectOption("5x5");
  await visitor.button("Next puzzle").click();
  await expect(page).toHaveURL(/size=5x5&piece=king&clue=/);
  const first = page.url();
  await visitor.button("Next puzzle").click();
  await expect(page).not.toHaveURL(first);
  await expect(page).toHaveURL(/size=5x5&piece=king&clue=/);
  await page.evaluate(() => history.go(-3));
  await expect(visitor.status("Game")).toContainText("1 of 25");
});
