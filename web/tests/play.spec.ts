import { expect, test } from "./visitor";

const PUZZLE = "play?size=3x3&piece=wazir&hole=b2&clue=a3=1&clue=c2=4";

test("the knight moves, and undo outlasts a reload", async ({ page, visitor }) => {
  await visitor.open("play?size=5x5");
  await visitor.click("a1");
  await expect(visitor.status("Game")).toContainText("Move to b3 or c2.");
  await visitor.click("b3", "c5");
  await visitor.expectAddress("play?size=5x5&put=a1=1&put=b3=2&put=c5=3");
  await page.reload();
  await expect(visitor.status("Game")).toContainText("3 of 25");
  await visitor.button("Undo").click();
  await expect(visitor.status("Game")).toContainText("2 of 25");
  await visitor.button("Redo").click();
  await expect(visitor.status("Game")).toContainText("3 of 25");
  await visitor.click("a1");
  await visitor.expectAddress("play?size=5x5&put=a1=1");
  await visitor.press("Control+z");
  await expect(visitor.status("Game")).toContainText("3 of 25");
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
    await visitor.button("Show a move").click();
    await visitor.button(/^Play [a-d][1-3]$/).click();
  }
  await expect(visitor.status("Game")).toContainText("Solved!");
});

test("a lost game gets its reason, and goes back to before the mistake", async ({ page, visitor }) => {
  await visitor.open("play?size=6x6&closed&put=d4=1&put=b3=2&put=c5=3&put=e4=4");
  await visitor.button("Can it be finished?").click();
  await expect(visitor.status("Advice")).toContainText("It cannot be finished");
  await expect(visitor.status("Advice")).toContainText("After the 3 moves played");
  await expect(page.locator(".reason")).toBeVisible();
  await visitor.button("Where did it go wrong?").click();
  await expect(visitor.status("Advice")).toContainText("It went wrong with 3 at c5.");
  await visitor.button("Take back 2 moves").click();
  await expect(visitor.status("Advice")).toBeEmpty();
  await visitor.button("Show a move").click();
  await expect(visitor.status("Advice")).toContainText("Go to a1.");
});

test("a problem with no tour is not the player's fault", async ({ visitor }) => {
  await visitor.open("play?size=4x4&put=a1=1");
  await visitor.button("Show a move").click();
  await visitor.button("Where did it go wrong?").click();
  await expect(visitor.status("Advice")).toContainText("the problem has no tour");
});

test("a puzzle is filled in upwards, downwards and by choice", async ({ page, visitor }) => {
  await visitor.open(PUZZLE);
  await visitor.click("c2", "c2", "c3", "b3");
  await visitor.expectAddress(`${PUZZLE}&put=c3=3&put=b3=2`);
  await visitor.enter("Next number", "8");
  await visitor.click("a1");
  await visitor.expectAddress(`${PUZZLE}&put=c3=3&put=b3=2&put=a1=8`);
  await visitor.button("Erase").click();
  await visitor.expectAddress(`${PUZZLE}&put=c3=3&put=b3=2`);
  await expect(page.getByLabel("Next number")).toHaveValue("8");
  await visitor.click("a2", "a1", "b1", "c1");
  await expect(visitor.status("Game")).toContainText("Solved!");
});

test("a path is drawn in one stroke, and the checker has the last word", async ({ page, visitor }) => {
  const draw = async (stroke: string) => {
    const centres = [];
    for (const square of stroke.split(" ")) centres.push(await visitor.centreOf(square));
    for (const [index, centre] of centres.entries()) {
      await page.mouse.move(...centre, { steps: 4 });
      if (index === 0) await page.mouse.down();
    }
    await page.mouse.up();
  };
  await visitor.open("play?size=3x3&piece=wazir&start=a3&end=c1&via=a3&via=a1&via=c3&via=c1");
  await draw("a3 b3 c3 c2 b2 a2 a1 b1");
  await expect(visitor.status("Game")).toContainText("Not quite");
  await visitor.button("Start over").click();
  await draw("a3 b3 a3 a2 a1 b1 b2 b3 c3 c2");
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
  await visitor.button("Show a move").click();
  await visitor.button("Play a2").click();
  await expect(visitor.status("Game")).toContainText("Solved!");
});
