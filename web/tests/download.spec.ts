import { downloadSize } from "../scripts/size.js";
import { expect, test } from "./visitor";

test("the download is under 1.5 MB, compressed", () => {
  expect(downloadSize()).toBeLessThan(1_500_000);
});

test("the page has a policy that allows no other host and no inline script", async ({ page, visitor }) => {
  await visitor.open("");
  const policy = await page.locator("meta[http-equiv=Content-Security-Policy]").getAttribute("content");
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/\*|http|'unsafe-/);
});
