import { expect, type Page } from "@playwright/test";
import { load } from "js-yaml";
import { newAddress, signUp, submitPassword } from "./journeys/account";
import { press, stateOf } from "./journeys/monitors";
import { alertIn, expectSound, hydrated, letterOf, open, test } from "./journeys/test";

async function create(page: Page, data: object): Promise<string> {
  const response = await page.request.post("/api/trpc/createMonitor", { data });
  expect(response.ok(), await response.text()).toBe(true);
  return `/dashboard/monitors/${(await response.json()).result.data.id}`;
}

const exported = async (page: Page) =>
  load(await (await page.request.get("/dashboard/monitors/export")).text()).monitors;

test("the home page's address reaches the form, where faults show by their fields", async ({ page, serve }) => {
  const address = `http://${await serve({ "/ping": { pong: true } })}/ping?a=1&b=2`;
  await open(page, "/");
  await page.getByLabel("An API to monitor").fill(address);
  await press(page, "Monitor this API");
  await page.waitForURL(/sign-up/);
  await submitPassword(page, "Create account", newAddress());
  await page.waitForURL(/dashboard\/monitors\/new/);
  await hydrated(page);
  await expect(page.getByLabel("Address", { exact: true })).toHaveValue(address);
  await expect(page.getByRole("option", { name: "Every minute (Pro)" })).toBeDisabled();

  const request = page.locator("summary", { hasText: "Request" });
  const timeout = page.getByLabel("Timeout in seconds");
  await request.click();
  await timeout.fill("99");
  await request.click();
  await press(page, "Try it");
  await expect(timeout).toBeFocused();
  await expect(timeout).toHaveAccessibleDescription("The timeout may be 25 at most.");
  await expect(timeout).toHaveValue("99");
  await press(page, "Add a header");
  await expectSound(page);

  await timeout.fill("5");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("status", { name: "Trial" })).toContainText("Up");
  await expect(alertIn(page)).toHaveCount(0);
  await page.getByLabel("Address", { exact: true }).fill(address.replace("ping", "gone"));
  await press(page, "Try it");
  await press(page, "Save it anyway");
  await expect(stateOf(page)).toContainText(/Down.*404/);
});

test("editing keeps what the form does not show; pausing, filtering and deleting", async ({ page, serve }) => {
  await signUp(page);
  const url = `http://${await serve({ "/": { total: 3 } })}/`;
  const definition = {
    name: "Orders",
    url,
    every: "20m",
    expect: { headers: { date: { exists: true } }, paths: [{ path: "total", gte: 1, lte: 9 }] },
    maintenance: [{ from: "2020-03-01T22:00+01:00", to: "2020-03-01T23:00+01:00" }],
    alerts: { latency: { p95Ms: 900, of: 50 } },
  };
  const path = await create(page, definition);
  await create(page, { name: "Other", url, tags: ["spare"] });

  await open(page, `${path}/edit`);
  await expectSound(page);
  await page.getByLabel("Name", { exact: true }).fill("Other");
  await press(page, "Save changes");
  await expect(page.getByLabel("Name", { exact: true })).toHaveAccessibleDescription(/already has a monitor named/);
  await page.getByLabel("Name", { exact: true }).fill("All orders");
  await page.getByLabel("Slowest reply, in ms").fill("9000");
  await press(page, "Try it");
  await press(page, "Save changes");
  await page.waitForURL(path);
  expect((await exported(page))[0]).toEqual({
    ...definition,
    name: "All orders",
    expect: { ...definition.expect, maxLatencyMs: 9000 },
  });

  await hydrated(page);
  await press(page, "Pause");
  await expect(stateOf(page)).toContainText("Paused");

  const names = page.getByRole("table").getByRole("link");
  await open(page, "/dashboard");
  await page.getByRole("link", { name: "Paused 1" }).click();
  await expect(names).toHaveText(["All orders"]);
  await page.getByRole("link", { name: "All 2" }).click();
  await expect(names).toHaveCount(2);
  await page.getByRole("searchbox").pressSequentially("oth");
  await expect(page).toHaveURL("/dashboard?q=oth");
  await expect(names).toHaveText(["Other"]);

  await open(page, path);
  await press(page, "Delete");
  await expectSound(page);
  await press(page, "Yes, delete");
  await expect(names).toHaveText(["Other"]);
});

test("the sample is monitored with one click, and its run is no public report", async ({ page }) => {
  await signUp(page);
  await press(page, "Monitor the sample");
  await expect(letterOf(page)).toBeVisible({ timeout: 30_000 });
  await expectSound(page);
  await page.getByRole("link", { name: "Open the last run" }).click();
  await expect(page.getByText("This run is private.")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/unlisted|Grade again|Badge/);

  await open(page, "/grade/orchard.sample.test");
  await page.getByRole("link", { name: "Monitor this API" }).click();
  await expect(page.getByLabel("Address", { exact: true })).toHaveValue("orchard.sample.test");
  await expect(page.getByRole("radio", { name: /A full grade/ })).toBeChecked();
});
