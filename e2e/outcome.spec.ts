import { expect } from "@playwright/test";
import { LOOPBACK, startProviders } from "./fixtures/providers";
import { signUp } from "./journeys/account";
import { assay } from "./journeys/agent";
import { alertIn, test as base, expectSound, hydrated, open } from "./journeys/test";
import { startServer } from "./support/server";

/** A server of its own, since independent providers need several loopback addresses. */
const test = base.extend<object, { serverUrl: string }>({
  serverUrl: [
    async ({ browserName: _ }, use) => {
      const { url, stop } = await startServer({ ASSAY_ALLOW_HOSTS: LOOPBACK });
      await use(url);
      await stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ serverUrl }, use) => use(serverUrl),
});

const verdictIn = (page, name) => page.getByRole("heading", { name, exact: true });
const rowsIn = (page) => page.getByRole("list", { name: "Providers" }).getByRole("listitem");

// The live demo's button is never pressed: it calls real providers.
test("a visitor runs the fixture, and its receipt replays offline", async ({ page, baseURL }, info) => {
  await open(page, "/outcomes");
  await page.getByRole("button", { name: "Run the fixture" }).click();
  await expect(verdictIn(page, "VERIFIED")).toBeVisible();
  await expect(rowsIn(page)).toContainText(["Agreed", "Chosen", "Schema mismatch", "HTTP 503"]);
  await expect(page.getByRole("list", { name: "The stored receipt" }).getByLabel("Passed")).toHaveCount(3);
  await expectSound(page);

  await page.getByRole("link", { name: "Open the receipt" }).click();
  await expect(page.getByText("This is a fixture")).toBeVisible();
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: /Download the receipt/ }).click();
  const file = info.outputPath("receipt.json");
  await (await download).saveAs(file);
  expect(await assay(["rejudge", file, "--keys", `${baseURL}/.well-known/jwks.json`])).toContain("same result");
});

test("a member asks providers, is refused, widens the tolerance and keeps asking", async ({ page }) => {
  const { providers, close } = await startProviders(["100", "100.5", "103"]);
  await signUp(page);
  await open(page, "/dashboard/outcomes");
  await page.getByLabel("Goal", { exact: true }).fill("Parcel price");
  await page.getByRole("button", { name: "Add a provider" }).click();
  const field = (index, label) => page.getByRole("group", { name: `Provider ${index + 1}` }).getByLabel(label);
  for (const [index, { name, url }] of providers.entries()) {
    await field(index, "Name").fill(name);
    await field(index, "URL").fill(index === 2 ? providers[0].url : url);
  }
  const ask = () => page.getByRole("button", { name: "Ask the providers" }).click();
  await ask();
  await expect(alertIn(page)).toContainText('"a" and "c" are not independent');
  await field(2, "URL").fill(providers[2].url);
  await ask();
  await expect(verdictIn(page, "UNVERIFIED")).toBeVisible();
  await page.getByLabel("Tolerance in %").fill("1");
  await ask();
  await expect(page.getByText("Tolerance band: 99.495 to 101.0101")).toBeVisible();
  await expect(rowsIn(page).last()).toContainText("Outlier");
  await expectSound(page);

  await page.getByRole("button", { name: "Create monitor" }).click();
  await page.waitForURL(/monitors\/[\w-]{36}$/);
  await hydrated(page);
  await page.getByRole("button", { name: "Run now" }).click();
  await expect(page.getByRole("link", { name: /^Value\..*Value 100.*Agreeing 2 of 3/ })).toBeVisible();
  await expect(page.getByRole("heading", { name: "Agreement" })).toBeVisible();

  await open(page, `${page.url()}/edit`);
  await expect(page.getByLabel("Failing")).toHaveCount(1);
  await expect(page.getByLabel("Shape drift")).toHaveCount(0);
  await page.getByLabel("Must agree").fill("3");
  await page.getByRole("button", { name: "Save changes" }).click();
  await page.waitForURL(/monitors\/[\w-]{36}$/);
  await hydrated(page);
  await page.getByRole("button", { name: "Run now" }).click();
  await expect(page.getByText("Only 2 of 3 providers agree").first()).toBeVisible();

  await open(page, "/dashboard/receipts?kind=outcome&search=parcel");
  await expect(page.getByRole("link", { name: "Parcel price (a, b, c)" })).toHaveCount(2);
  close();
});
