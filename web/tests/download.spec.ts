import { preview } from "vite";

import { downloadSize } from "../scripts/size.js";
import { expect, test } from "./visitor";

test("the download is under 1.3 MB, compressed", () => {
  expect(downloadSize()).toBeLessThan(1_300_000);
});

test.describe("with no service worker", () => {
  test.use({ serviceWorkers: "block" });

  test("a page that is open works offline, with new workers too", async ({ context, visitor }) => {
    await visitor.open("explore?size=12x12&magic=diagonals");
    await context.setOffline(true);
    await visitor.endingAWorker(() => visitor.button("Stop").click());
    await visitor.follow("Gallery");
    await visitor.follow("knightsat");
    await visitor.choose("Count");
    await visitor.enter("Rows", "5");
    await expect(visitor.status("Answer")).toContainText("44,202 tours");
  });
});

test("it opens again when its server is gone", async ({ page }) => {
  const server = await preview({ root: `${import.meta.dirname}/..`, preview: { host: "127.0.0.1", port: 0 } });
  await page.goto(`${server.resolvedUrls?.local[0] ?? ""}#explore?size=5x5`);
  await page.evaluate(async () => (await navigator.serviceWorker.ready).scope);
  await server.close();
  await page.reload();
  await expect(page.getByRole("status", { name: "Answer" })).toContainText("A tour of 25 cells");
});

test("the page has a policy that allows no other host and no inline script", async ({ page, visitor }) => {
  await visitor.open("");
  const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/\*|http|'unsafe-/);
});
