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
