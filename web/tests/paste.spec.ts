import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { inThePagesWords } from "../src/library/wording";
import { expect, test } from "./visitor";

test.beforeEach(({ visitor }) => visitor.open(""));

const file = (buffer: Buffer) => ({ name: "trip.txt", mimeType: "text/plain", buffer });

test("a pasted grid becomes a problem that can be edited", async ({ page, visitor }) => {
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

test("the choices for one text do not decide how the next is read", async ({ page, visitor }) => {
  await visitor.paste("1 x x\nx x x\nx x 2");
  await page.getByLabel("Moves").selectOption("king");
  await page.getByLabel("Numbers give only an order").check();
  await visitor.unfold("If the text leaves a doubt");
  await visitor.type("Free mark", "x");
  await visitor.button("Solve it").click();
  await expect(visitor.status("Answer")).toContainText("A tour of 9 cells");
  await visitor.paste('size = "4x4"\npiece = "knight"');
  await visitor.button("Solve it").click();
  await expect(visitor.status("Answer")).toContainText("No tour exists");
  await visitor.paste("Rome Oslo\nOslo Lima");
  await visitor.button("Solve it").click();
  await expect(visitor.status("Answer")).toContainText("A tour of 3 vertices");
});

test("a puzzle says when its moves are only assumed, and its text can be had again", async ({ page, visitor }) => {
  await visitor.paste("1 2 .\n. . .\n. . 9");
  await visitor.button("Solve it").click();
  await expect(visitor.notice).toContainText("For a Hidato or a Numbrix, change the Piece");
  await visitor.button("Paste…").click();
  await expect(page.getByLabel("Text of the puzzle")).toHaveValue("");
  await visitor.button("Last text").click();
  await page.getByLabel("Moves").selectOption("king");
  await visitor.button("Solve it").click();
  await expect(visitor.status("Answer")).toContainText("A tour of 9 cells");
  await expect(visitor.notice).not.toContainText("change the Piece");
});

test("a pasted model keeps its requirements and its optional cells", async ({ page, visitor }) => {
  await visitor.paste(`size = "4x4"\npiece = "wazir"\nclosed = true\noptional = "*"
    require = ["turn(a1) + turn(c2) >= 2", "-visit(*) = -6"]`);
  await visitor.button("Solve it").click();
  await expect(visitor.status("Answer")).toContainText("A tour of 6 cells");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("No cell twice");
  await expect(page.getByLabel("Requirement 1")).toHaveValue(/turn\(a1\)/);
  await page.reload();
  await visitor.enter("Columns", "5");
  await expect.poll(() => page.url()).toContain("size=4x5");
  await page.getByLabel("Step").fill("3");
  await expect(page.getByLabel("Step")).toHaveAttribute("max", "6");
  await visitor.enter("Columns", "2");
  await expect(visitor.notice.locator("code").last()).toContainText("turn(→c2)");
  await visitor.choose("Count");
  await expect(visitor.status("Answer")).toContainText("1 tour");
});

test("the example of a grid has a tour, also with a line of prose below it", async ({ page, visitor }) => {
  const example = (await page.getByLabel("Text of the puzzle").getAttribute("placeholder")) ?? "";
  await visitor.paste(`${example}\nFrom the Sunday paper`);
  await visitor.button("Solve it").click();
  await expect(visitor.status("Answer")).toContainText("A tour of 11 cells");
});

test("a graph's file is opened, and its vertices keep their names", async ({ page, visitor }) => {
  await visitor.button("Paste…").click();
  await page.getByLabel("Or open a file").setInputFiles(file(Buffer.from('digraph { Rome -> "São\nPaulo" -> Oslo }')));
  await expect(page.getByLabel("Text of the puzzle")).toHaveValue(/São/);
  await visitor.button("Solve it").click();
  await expect(visitor.status("Answer")).toContainText("A tour of 3 vertices");
  await page.reload();
  await expect(page.locator(".tour")).toBeVisible();
  await visitor.unfold("As text, or for a SAT solver");
  await expect(page.getByLabel("The cells in order")).toHaveValue("Rome São Paulo Oslo");
});

test("a file may be UTF-8 or UTF-16, and can be chosen again", async ({ page, visitor }) => {
  const chooser = page.getByLabel("Or open a file");
  await visitor.button("Paste…").click();
  for (const [text, buffer] of [
    ["Köln -> Rome", Buffer.from("\ufeffKöln -> Rome", "utf16le")],
    ["Köln -> Lima", Buffer.from("\ufeffKöln -> Lima", "utf16le").swap16()],
    ["Köln -> Oslo", Buffer.from("Köln -> Oslo", "utf8")],
  ] as const) {
    await chooser.setInputFiles(file(buffer));
    await expect(page.getByLabel("Text of the puzzle")).toHaveValue(text);
    // A browser reports a choice only if it differs from this value.
    await expect(chooser).toHaveValue("");
  }
  await chooser.setInputFiles(file(Buffer.from("Köln -> Bern", "latin1")));
  await expect(page.getByRole("dialog")).toContainText("save it as UTF-8");
});

test("an empty text is not read", async ({ visitor }) => {
  await visitor.open("explore?size=5x5");
  await visitor.paste("");
  await expect(visitor.button("Solve it")).toBeDisabled();
});

test("a text with a fault or a doubt stays, and the advice names controls that settle it", async ({
  page,
  visitor,
}) => {
  const [text, message] = [page.getByLabel("Text of the puzzle"), page.getByRole("dialog").getByRole("status")];
  await visitor.paste("graph = 'missing.col'");
  await visitor.button("Solve it").click();
  await expect(message).toContainText("Cannot read missing.col");
  await text.fill("1 1 1 1\n1 1 0 1\n1 1 1 1");
  await visitor.button("Solve it").click();
  await expect(message).toContainText("“Free mark” set to 1");
  await visitor.type("Free mark", "1");
  await visitor.type("Hole mark", "0");
  await visitor.button("Play it").click();
  await expect(visitor.status("Game")).toContainText("0 of 11");

  await visitor.paste(",,,\n,1,,\n,,4,\n,,,");
  await visitor.button("Play it").click();
  await expect(message).toContainText("“Empty fields are free cells”");
  await page.getByLabel("Empty fields are free cells").check();
  await visitor.button("Play it").click();
  await expect(visitor.status("Game")).toContainText("2 of 16");
});

test("no message of the library reaches the page with an option or a command in it", () => {
  const sources = join(import.meta.dirname, "../../src");
  const files = readdirSync(sources, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".rs"));
  const code = files.map((name) => readFileSync(join(sources, name), "utf8")).join("");
  const refusals = [...code.matchAll(/refuse!\(\s*"((?:\\.|[^"\\])*)"/g)].map(([, text = ""]) => text);
  const naming = refusals.filter((text) => /(^| )--[a-z]|`solve` says/.test(text.replace(/`[^`]* [^`]*`/g, "")));
  expect(naming.length).toBeGreaterThan(20);
  for (const text of naming) expect(inThePagesWords(text), text).not.toMatch(/(^| )--[a-z]|`solve` says/);
  expect(inThePagesWords("line 2: `a: --free` is no cell")).toBe("line 2: `a: --free` is no cell");
  expect(inThePagesWords("it is too large: use --style line")).toBe("it is too large");
});
