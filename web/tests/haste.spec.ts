// A user who goes on before the solver has answered gets the same result as one who waits.

import { expect, test } from "./visitor";

test("a move that is judged late does not take the cursor back", async ({ page, visitor }) => {
  await visitor.open("play?size=4x4&piece=king&clue=a4=1");
  await page.getByRole("application").focus();
  await visitor.aheadOfTheSolver(() => visitor.press("Enter", "ArrowRight", "Enter", "ArrowDown"));
  await visitor.expectEntries("b4=2");
  await visitor.press("ArrowDown", "1", "2");
  await visitor.expectEntries("b4=2 b2=12");
});

test("a digit goes to the end of a stroke that is not judged yet", async ({ visitor }) => {
  await visitor.open("play?size=4x4&piece=wazir&clue=a1=1");
  await visitor.aheadOfTheSolver(async () => {
    await visitor.stroke("a1 c1");
    await visitor.press("9");
  });
  await visitor.expectEntries("b1=2 c1=9");
});

test("a late answer leaves alone what is being typed", async ({ visitor }) => {
  await visitor.open("explore?size=5x5");
  await visitor.aheadOfTheSolver(async () => {
    await visitor.type("Rows", "6");
    await visitor.press("Enter");
    await visitor.type("Rows", "1");
  });
  await visitor.press("2", "Enter");
  await visitor.expectAddress("explore?size=12x5");
});

test("a half-placed wall outlasts the answer to the one before", async ({ visitor }) => {
  await visitor.open("explore?size=6x6");
  await visitor.choose("Wall");
  await visitor.aheadOfTheSolver(() => visitor.click("a2", "b4", "e1"));
  await visitor.click("f3");
  await visitor.expectAddress("explore?size=6x6&wall=a2-b4&wall=e1-f3");
});

for (const mode of ["play", "explore"]) {
  test(`a click in ${mode} does not follow the user Back to another board`, async ({ page, visitor }) => {
    await visitor.open(`${mode}?size=6x6`);
    await visitor.open(`${mode}?size=5x5`);
    await visitor.aheadOfTheSolver(async () => {
      await visitor.click("a1", "b3");
      await page.goBack();
      await visitor.expectAddress(`${mode}?size=6x6`);
    });
    await visitor.click("c1");
    await visitor.expectAddress(`${mode}?size=6x6&${mode === "play" ? "put=c1=1" : "start=c1"}`);
  });
}

test("a hint is not played once another move has come before it", async ({ visitor }) => {
  await visitor.open("play?size=5x5&put=a1=1");
  await visitor.button("Hint").click();
  await expect(visitor.button("Play c2")).toBeVisible();
  await visitor.aheadOfTheSolver(async () => {
    await visitor.click("b3");
    await visitor.button("Play c2").click();
  });
  await visitor.expectEntries("a1=1 b3=2");
});

test("Undo takes back a first move that is not judged yet", async ({ visitor }) => {
  await visitor.open("play?size=5x5");
  await visitor.aheadOfTheSolver(async () => {
    await visitor.click("a1");
    await visitor.button("Undo").click({ force: true });
  });
  await visitor.expectEntries("");
  await expect(visitor.button("Redo")).toBeEnabled();
});

test("a refused move does not swallow the button after it", async ({ visitor }) => {
  await visitor.open("play?size=5x5&put=a1=1");
  await visitor.click("b3");
  await visitor.aheadOfTheSolver(async () => {
    await visitor.click("b4");
    await visitor.button("Undo").click();
  });
  await visitor.expectEntries("a1=1");
});

test("digits with a pause between them are two numbers", async ({ page, visitor }) => {
  await visitor.open("play?size=4x4&piece=king&clue=a4=1");
  await visitor.aheadOfTheSolver(async () => {
    await visitor.click("a4", "b4");
    await visitor.press("1");
    await page.waitForTimeout(2500);
    await visitor.press("3");
  });
  await visitor.expectEntries("b4=3");
});
