import { expect } from "@playwright/test";
import { kennelContract } from "./journeys/kennel";
import { alertIn, expectSound, gradeTyped, hydrated, json, letterOf, open, test } from "./journeys/test";
import { startServer } from "./support/server";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("a typed address shows its probes, then a grade whose receipt verifies", async ({ page, serve }) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  const host = await serve({
    "/openapi.json": kennelContract(),
    "/dogs": (response) => held.then(() => json(response, [{ id: 1 }])),
  });
  await gradeTyped(page, host);
  await expect(page.getByRole("group", { name: "Progress" })).toContainText(/\/openapi\.json\s*200/);
  release();

  await expect(page).toHaveURL(`/grade/${host}`);
  await expect(letterOf(page)).toBeVisible();
  await expect(page.locator("time")).toHaveText("just now");
  await expect(page.getByRole("row", { name: "GET /dogs" })).toContainText("Verified");

  await page.getByRole("button", { name: "Copy fixes for a coding agent" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("GET /dogs");

  const fixes = page.getByRole("region", { name: "Fix first" }).getByRole("link");
  await expect(fixes).toHaveCount(3);
  await fixes.first().click();
  await expect(page.locator(":target")).toContainText("Expected");
  await expect(page.locator(":target")).toBeInViewport();

  await page.getByRole("button", { name: "Grade again" }).click();
  await expect(alertIn(page)).toContainText("less than a minute ago");

  await page.getByRole("link", { name: "Signed receipt" }).click();
  const facts = page.getByRole("list", { name: "Verification" });
  await expect(facts).toContainText("The digests hold");
  await expect(facts).toContainText("Signed by a published key");
  await expect(facts).toContainText(/assay rejudge [0-9a-f]{32}\.json --keys http/);
  await expectSound(page);
});

test("the sample that contradicts its contract is capped, and shows the exchange", async ({ page, request }) => {
  await open(page, "/");
  await page.getByRole("link", { name: "Ferry" }).click();
  await expect(letterOf(page)).toHaveAccessibleName("Grade C");
  await hydrated(page);
  await expect(page.getByText("Capped at C")).toBeVisible();
  await expect(page.getByRole("main").locator("header")).toContainText("Sample");

  const check = page.locator("details", { has: page.locator("#check-schema-conformance") });
  await check.locator("summary").first().press("Enter");
  await expect(check.getByText(/^curl /).first()).toBeVisible();
  await check.getByText("Recorded exchange").first().click();
  await expect(check.getByText(/^200 in \d+ ms/)).toBeVisible();
  await expectSound(page);

  await page.getByRole("tab", { name: "Link" }).press("ArrowRight");
  await expect(page.getByRole("img", { name: "The badge" })).not.toHaveJSProperty("naturalWidth", 0);
  const preview = await page.locator('meta[property="og:image"]').getAttribute("content");
  expect((await request.get(String(preview))).headers()["content-type"]).toBe("image/png");
});

test("a host with no contract says where it looked, and takes one", async ({ page, serve }) => {
  const host = await serve({ "/": { name: "Kennel" }, "/hidden.json": kennelContract(), "/dogs": [{ id: 1 }] });
  await page.goto(`/grade/${host}`);
  await expect(page.getByRole("heading", { name: "No contract found" })).toBeVisible();
  await hydrated(page);
  await page.getByText("Where it looked").click();
  await expect(page.getByText(`http://${host}/openapi.json`, { exact: true })).toBeVisible();
  await expectSound(page);

  await page.getByLabel("The contract's address").fill(`http://${host}/hidden.json`);
  await page.keyboard.press("Enter");
  await expect(page.getByText("because a visitor supplied the contract")).toBeVisible();
  await expect(page.locator("#share")).toContainText(`--spec http://${host}/hidden.json`);
  await expect(page.getByRole("row", { name: "GET /dogs" })).toContainText("Verified");
});

test("a host that only answers 429 gets no letter", async ({ page, serve }) => {
  await gradeTyped(page, await serve({}, (response) => json(response, {}, 429)));
  await expect(page.getByRole("heading", { name: "Not graded" })).toBeVisible();
  await expect(letterOf(page)).toHaveCount(0);
  await expectSound(page);
});

test("a host that hangs up says so", async ({ page, serve }) => {
  const host = await serve({}, (response) => response.destroy());
  await page.goto(`/grade/${host}`);
  await expect(page.getByRole("main")).toContainText(/closed|reset/);
  await expect(letterOf(page)).toHaveCount(0);
});

test("a bad address gets one sentence, and stays in its field", async ({ page, serve }) => {
  const silent = await serve({});
  for (const [typed, sentence] of [
    ["", /Give an address/],
    ["not an address", /not an address/],
    [`ftp://${silent}`, /must start with https/],
    [`http://me:secret@${silent}`, /user name or password/],
  ] as const) {
    await gradeTyped(page, typed);
    await expect(alertIn(page)).toHaveText(sentence);
    await expect(page.getByLabel("The API's address")).toHaveValue(typed);
    await expect(page.getByLabel("The API's address")).toHaveAccessibleDescription(sentence);
  }
  await expectSound(page);
});

test("a server that allows no private host refuses one, in the form and on the host's page", async ({
  browser,
  serve,
}) => {
  let requests = 0;
  const host = await serve({}, (response) => json(response, { requests: ++requests }));
  const server = await startServer({ ASSAY_ALLOW_HOSTS: "" });
  const page = await browser.newPage({ baseURL: server.url });
  try {
    await gradeTyped(page, host);
    await expect(alertIn(page)).toContainText("loopback");
    await expect(page.getByLabel("The API's address")).toHaveValue(host);
    await page.goto(`/grade/${host}`);
    await expect(alertIn(page)).toContainText("loopback");
    expect(requests).toBe(0);
  } finally {
    await page.close();
    await server.stop();
  }
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("the address form reaches the host's report", async ({ page, request }) => {
    await request.get("/grade/orchard.sample.test/report.md");
    await page.goto("/");
    await page.getByLabel("The API's address").fill("https://Orchard.sample.test/");
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL("/grade/orchard.sample.test");
    await expect(letterOf(page)).toHaveAccessibleName(/^Grade A/);
  });
});
