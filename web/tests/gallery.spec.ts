import { readdirSync } from "node:fs";

import { expect, test } from "./visitor";

test("every model is a click away, and opens", async ({ page, visitor }) => {
  const models = readdirSync(new URL("../../models", import.meta.url)).filter((name) => name.endsWith(".toml"));
  await visitor.open("");
  await page.getByRole("link", { name: "Gallery" }).click();
  const cards = page.getByRole("listitem");
  await expect(cards).toHaveCount(models.length);
  for (const card of await cards.all()) {
    const title = await card.locator("strong").innerText();
    await card.getByRole("link").click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
    await expect(page.locator(".verdict h2")).toHaveText(/^(A tour of|No tour exists|\d+ of (at most )?\d+)/);
    await expect(page.locator(".svg .ground")).toBeVisible();
    await page.goBack();
  }
});

test("Back returns to the card that was opened", async ({ page, visitor }) => {
  await page.goto("#gallery");
  const card = page.getByRole("listitem").last().getByRole("link");
  await card.click();
  await expect(visitor.status("Answer")).toContainText("No tour exists");
  await page.goBack();
  await expect(card).toBeFocused();
  await expect(card).toBeInViewport();
});
