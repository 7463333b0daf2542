import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { signUp } from "./journeys/account";
import { press } from "./journeys/monitors";
import { alertIn, expectSound, hydrated, json, open, test } from "./journeys/test";

async function mutate(page: Page, name: string, data: object) {
  const response = await page.request.post(`/api/trpc/${name}`, { data });
  expect(response.status(), await response.text()).toBe(200);
  return (await response.json()).result.data;
}

/** A daily monitor whose first run was up, and whose second was down. */
async function brokenMonitor(page: Page, serve) {
  let status = 200;
  const host = await serve({ "/secret-path": (response) => json(response, {}, status) });
  await signUp(page);
  const definition = { name: "Checkout", url: `http://${host}/secret-path`, every: "1d" };
  const { id: monitorId } = await mutate(page, "createMonitor", { ...definition, alerts: { latency: { p95Ms: 400 } } });
  const runs = `/api/trpc/listRuns?input=${JSON.stringify({ monitorId })}`;
  await expect.poll(async () => (await page.request.get(runs)).text(), { timeout: 15_000 }).toContain('"up"');
  status = 503;
  await mutate(page, "runMonitor", { monitorId });
  return monitorId;
}

test("a chart's points open their runs by pointer and keyboard, and the runs download", async ({
  page,
  serve,
  request,
}) => {
  const path = `/dashboard/monitors/${await brokenMonitor(page, serve)}`;
  await open(page, `${path}?range=nonsense&runs=nonsense`);
  await expect(page.getByText("Your plan keeps 30 days of history.")).toBeVisible();
  await expect(page.getByText("Alert: p95 over 400 ms")).toBeVisible();
  await expect(page.locator("#changes")).toContainText("Went down");
  await expectSound(page);
  const links = page.getByRole("table", { name: "Runs" }).getByRole("link");
  const [down, up] = await links.evaluateAll((all) => all.map((link) => link.getAttribute("href")));

  const exported = page.getByRole("link", { name: "Export CSV" });
  const [download] = await Promise.all([page.waitForEvent("download"), exported.click()]);
  const rows = parse(await readFile(await download.path()), { bom: true, columns: true });
  expect(rows.map(({ status }) => status)).toEqual(["down", "up"]);
  expect((await request.get(await exported.getAttribute("href"))).status()).toBe(401);

  const chart = page.getByRole("link", { name: /^Uptime\./ });
  await expect(chart).toHaveAttribute("href", down);
  await chart.hover({ position: { x: 5, y: 20 } });
  await expect(chart).toHaveAttribute("href", up);
  await chart.press("ArrowRight");
  await expect(chart).toHaveAccessibleName(/Uptime 0%/);
  await chart.press("Enter");
  await page.waitForURL(down);
});

test("a status page is published, shows no address, and is gone once unpublished", async ({ page, serve, request }) => {
  await brokenMonitor(page, serve);
  const slug = `shop-${randomUUID().slice(0, 8)}`;
  await open(page, "/dashboard/status-pages");
  await expectSound(page);
  await page.getByRole("link", { name: "New status page" }).click();
  await hydrated(page);
  await page.getByLabel("Title").fill("Admin");
  await press(page, "Add Checkout");
  await page.getByLabel("Public name of Checkout").fill("Payments");
  await press(page, "Create status page");
  await expect(alertIn(page)).toHaveText("The address /status/admin is reserved; choose another.");
  await expectSound(page);
  await page.getByLabel("Slug").fill(slug);
  await press(page, "Create status page");
  await page.getByRole("link", { name: `/status/${slug}` }).click();
  await expect(page.getByRole("heading", { name: "Payments" })).toBeVisible();
  await expect(page.getByText("50.00% uptime")).toBeVisible();
  await expectSound(page);

  const visit = await request.get(`/status/${slug}`);
  expect(visit.headers()["cache-control"]).toContain("no-store");
  expect(await visit.text()).not.toMatch(/secret-path|Checkout|\/r\/\w/);
  await open(page, "/dashboard/status-pages");
  await expectSound(page);
  await press(page, "Unpublish Admin");
  await expect(page.getByText("Not published")).toBeVisible();
  expect((await request.get(`/status/${slug}`)).status()).toBe(404);
});
