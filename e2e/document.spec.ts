import { expect } from "@playwright/test";
import { kennelContract } from "./journeys/kennel";
import { alertIn, expectSound, letterOf, open, test, upload } from "./journeys/test";

test("a pasted document survives an error, and its report is unlisted until deleted", async ({ page, browser }) => {
  await open(page, "/");
  await page.getByRole("tab", { name: "Paste" }).click();
  const field = page.getByLabel("The document's text");
  const broken = "openapi: 3.1.0\ninfo:\n  title: [Kennel\n version: 1";
  await field.fill(broken);
  await page.getByRole("button", { name: "Score", exact: true }).click();
  await expect(alertIn(page)).toContainText(/line \d/);
  await page.getByRole("tab", { name: "Upload" }).click();
  await page.getByRole("tab", { name: "Paste" }).click();
  await expect(field).toHaveValue(broken);

  await field.fill(JSON.stringify(kennelContract()));
  await page.getByRole("button", { name: "Score", exact: true }).click();
  await expect(page).toHaveURL(/\/r\/[0-9a-f]{32}$/);
  await expect(page.getByText(/This report is unlisted.*deleted on \d+ \w+ \d{4}/)).toBeVisible();
  await expect(page.locator('meta[name="robots"]')).toHaveAttribute("content", /noindex/);
  await expect(page.locator('meta[property="og:description"]')).toHaveAttribute("content", /^Supplied document/);
  const address = page.url();

  const stranger = await browser.newPage();
  await open(stranger, address);
  await expect(letterOf(stranger)).toBeVisible();
  await expect(stranger.getByRole("button", { name: "Delete" })).toHaveCount(0);

  await page.getByRole("button", { name: "Delete this report" }).click();
  await page.getByRole("button", { name: "for good" }).click();
  await expect(page.getByRole("heading", { name: "The report is deleted" })).toBeVisible();
  expect((await stranger.reload())?.status()).toBe(404);
  await stranger.close();
});

test("a linked document is scored, and a link to something else is refused", async ({ page, serve }) => {
  const host = await serve({ "/kennel.json": kennelContract(), "/package.json": { name: "kennel" } });
  await open(page, "/");
  await page.getByRole("tab", { name: "Link a document" }).click();
  const field = page.getByLabel("The document's address");
  await field.fill(`http://${host}/package.json`);
  await field.press("Enter");
  await expect(alertIn(page)).toContainText(/OpenAPI/);
  await field.fill(`http://${host}/kennel.json`);
  await field.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Kennel");
});

test("markup and endless words in a document stay text, and inside the page", async ({ page }) => {
  const markup = `</script><img src=x onerror="throw Error('ran')"><a href="javascript:void 0">x</a>`;
  const endless = "W".repeat(600);
  const document = kennelContract({ title: markup + endless, summary: markup, paths: [`/${endless}`, `/${markup}`] });
  await upload(page, document, "it's $(here).json");

  await expect(page.getByRole("heading", { level: 1 })).toContainText(markup);
  await expect(page.locator('img[src="x"], a[href^="javascript"]')).toHaveCount(0);
  await page.getByRole("tab", { name: "CI" }).click();
  await expect(page.getByRole("tabpanel")).toContainText(`assay score 'it'\\''s $(here).json' --min-score`);
  await expectSound(page);
});

test("20,000 operations can be searched, filtered, sorted and scrolled", async ({ page }) => {
  const paths = Array.from({ length: 20_000 }, (_, index) => `/pens/p${String(index).padStart(5, "0")}`);
  await upload(page, kennelContract({ paths }));
  const operations = page.getByRole("region", { name: "Operations", exact: true });
  const rows = operations.locator("tbody tr[aria-rowindex]");
  await operations.scrollIntoViewIfNeeded();
  await expect(operations.getByRole("status")).toHaveText("20,000 operations");

  await page.getByRole("region", { name: "Table of operations" }).press("End");
  await expect(rows.last()).toContainText("/pens/p19999");
  expect(await rows.count()).toBeLessThan(30);

  await page.getByLabel("Search operations").fill("get P1234");
  await expect(operations.getByRole("status")).toHaveText("10 of 20,000 operations");
  await page.getByLabel("Filter by tag").selectOption("odd");
  await expect(rows).toHaveCount(5);
  await operations.getByRole("button", { name: "Operation" }).dblclick();
  await expect(rows.first()).toContainText("/pens/p12349");

  const check = page.locator("details", { has: page.locator("#check-list-limit") });
  await check.locator("summary").first().click();
  const before = await check.getByRole("listitem").count();
  await check.getByRole("button", { name: "Show 50 more" }).click();
  await expect(check.getByRole("listitem")).toHaveCount(before + 50);
  await expect(check.getByRole("listitem").last()).toContainText(`GET ${paths[before + 49]}`);
});
