// Bad input, long searches and failures.

import { expect, test } from "./visitor";

/** Far beyond every engine. */
const ENDLESS = "size=12x12&magic=diagonals";

test("a search can be stopped, which leaves the answer unknown", async ({ page, visitor }) => {
  await visitor.open(`explore?${ENDLESS}`);
  await expect(page.locator(".blank")).toBeVisible();
  await visitor.button("Stop").click();
  await expect(visitor.status("Answer")).toContainText("Unknown");
  await visitor.button("Try again").click();
  await expect(visitor.status("Answer")).toContainText("Searching");
  // The page answers while it searches, and the search ends with its problem.
  await visitor.endingAWorker(() => page.getByLabel("Magic sums").selectOption(""));
  await expect(visitor.status("Answer")).toContainText("A tour of 144 cells");
});

test("a count can be stopped, and its worker ends", async ({ visitor }) => {
  await visitor.open("explore?size=8x8");
  await visitor.choose("Count");
  await expect(visitor.button("Stop")).toBeVisible();
  await visitor.endingAWorker(() => visitor.button("Stop").click());
  await expect(visitor.status("Answer")).toContainText("Unknown");
  await visitor.choose("A tour");
  await expect(visitor.status("Answer")).toContainText("A tour of 64 cells");
});

test("a count or a CNF that is out of reach says so", async ({ visitor }) => {
  await visitor.open("explore?size=100x100");
  await visitor.choose("Count");
  await expect(visitor.status("Answer")).toContainText("Unknown");
  await visitor.unfold("As text, or for a SAT solver");
  await visitor.button("Step CNF").click();
  await expect(visitor.status("Saving")).toContainText("memory");
});

test("a bad address is explained", async ({ page, visitor }) => {
  for (const [address, message] of [
    ["explore?size=banana", "banana is not a size"],
    ["play?size=5&colour=red", "colour is not an option"],
    ["explore?size=0x3", "has no cells"],
    ["set?size=2000x2000", "too large to show in a browser"],
    ["explore?size=65536x65536", "too large"],
    ["explore?size=99999999999999999999", "too large"],
    ["explore?size=5&hole=%E0%A4%A", "is not a cell"],
    ["explore?graph=graph{a--", "cut short"],
    ["explore?closed", "exactly one size or graph"],
  ] as const) {
    await page.goto(`#${address}`);
    await expect(page.getByRole("main")).toContainText(message);
  }
  await page.getByRole("link", { name: "Start from the chessboard" }).click();
  await expect(visitor.status("Answer")).toContainText("A tour of 64 cells");
});

test("a change with no meaning is refused, and the form goes back", async ({ page, visitor }) => {
  await visitor.open("explore?size=5x6");
  await visitor.unfold("More rules");
  await page.getByLabel("Symmetry", { exact: true }).selectOption("quarter");
  await expect(visitor.notice).toContainText("square");
  await expect(page.getByLabel("Symmetry", { exact: true })).toHaveValue("");
  await visitor.enter("Rows", "100000");
  await expect(visitor.notice).toContainText("too large to show in a browser");
  await expect(page.getByLabel("Rows", { exact: true })).toHaveValue("5");
  await visitor.expectAddress("explore?size=5x6");
});

test("users' text stays text", async ({ page, visitor }) => {
  const markup = "</text></title><b id='injected'>&amp;</b><style>b</style>";
  const [text, graph] = [markup, `graph{"${markup}"--b--c}`].map(encodeURIComponent);
  await visitor.open(`explore?title=${text ?? ""}&graph=${graph ?? ""}`);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  await expect(page.locator(".names")).toContainText(markup);
  expect(await visitor.save("SVG")).not.toContain("<b ");
  await expect(page.locator("#injected")).toHaveCount(0);
  await visitor.open(`set?size=5x5&piece=king&heading=${text ?? ""}`);
  await expect(page.locator(".sheet.puzzles .title")).toContainText("id='injected'>&amp;</b><style>b</style>");
  await expect(page.locator("#injected")).toHaveCount(0);
  await page.goto(`#explore?size=${text ?? ""}`);
  await expect(page.getByRole("main")).toContainText(markup);
});

test("a trap leaves the answer unknown, and the next worker is sound", async ({ page, visitor }) => {
  // WebAssembly traps in this way when it is refused more memory. Here every plain count does.
  const trap = `;{
    const answer = self.onmessage;
    self.onmessage = (event) => {
      if (event.data.request.includes('"upToSymmetry":false')) throw new WebAssembly.RuntimeError("unreachable");
      answer(event);
    };
  }`;
  await page.addInitScript((trap) => {
    window.Blob = class extends Blob {
      constructor(parts: BlobPart[], options?: BlobPropertyBag) {
        super(options?.type?.includes("javascript") ? [...parts, trap] : parts, options);
      }
    } as typeof Blob;
  }, trap);
  await visitor.open("explore?size=5x6&closed");
  await visitor.endingAWorker(() => visitor.choose("Count"));
  await expect(visitor.status("Answer")).toContainText("Unknown");
  await expect(visitor.status("Answer")).toContainText("ran out of memory or met a fault, and was restarted");
  await page.getByLabel("Up to symmetry").check();
  await expect(visitor.status("Answer")).toContainText("3 classes");
});

test("a solver that did not load can be tried again", async ({ page, visitor }) => {
  await page.route("**/*.xz", (route) => route.fulfill({ body: "Not found" }), { times: 1 });
  await page.goto("");
  await expect(page.getByRole("main")).toContainText("could not be loaded");
  await visitor.button("Try again").click();
  await expect(visitor.status("Answer")).toContainText("A tour of 64 cells");
});

test("advice that was stopped can be asked for again", async ({ visitor }) => {
  await visitor.open(`play?${ENDLESS}`);
  await visitor.button("Hint").click();
  await visitor.button("Stop").click();
  await expect(visitor.status("Advice")).toContainText("Unknown");
  await visitor.button("Am I right so far?").click();
  await expect(visitor.status("Advice")).toContainText("Looking ahead");
});
