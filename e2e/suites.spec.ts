import { createHash } from "node:crypto";
import { expect } from "@playwright/test";
import { signUp } from "./journeys/account";
import { alertIn, expectSound, hydrated, json, open, test } from "./journeys/test";

const suiteFor = (host, token) =>
  `$type: Suite
name: Checkout
version: 3
description: An order can be placed, read and cancelled.
environments:
  staging: { vars: { baseUrl: "http://${host}", sku: kettle } }
requirements:
  - { id: place an order, kind: endpoint, method: POST, path: /orders, body: { sku: "{{sku}}" },
      headers: { Authorization: "Bearer ${token}" }, expect: {}, capture: { order: id } }
  - { id: check the stock, kind: endpoint, method: GET, path: "/stock/{{sku}}", expect: { paths: [{ path: left, gt: 0 }] } }
  - { id: cancel it, kind: endpoint, method: DELETE, path: "/orders/{{order}}", cleanup: true, expect: {} }
`.replaceAll("\n", "\r\n");

test("a suite is stored, run over rows, found, shared and monitored", async ({ page, serve, browser }) => {
  test.slow();
  let left = 4;
  const host = await serve(
    { "/stock/kettle": (response) => json(response, { left }), "/stock/teapot": { left: 0 } },
    { id: 7 },
  );
  const file = suiteFor(host, "{{env.SHOP_TOKEN}}");
  const press = (name) => page.getByRole("button", { name }).click();
  const arrive = (address) => page.waitForURL(address).then(() => hydrated(page));

  await signUp(page);
  await open(page, "/dashboard/credentials");
  await page.getByLabel("Type").selectOption("secret");
  await page.getByLabel("Name").fill("SHOP_TOKEN");
  await page.getByLabel("Origin").fill(`http://${host}`);
  await page.getByLabel("Value").fill("shop-0123456789");
  await press("Store credential");
  await expect(page.getByText("Stored SHOP_TOKEN")).toBeVisible();

  await open(page, "/dashboard/suites");
  await page.getByLabel("Paste the suite").fill(suiteFor(host, "shop-0123456789"));
  await press("Store and continue");
  await expect(alertIn(page)).toContainText("has a credential written in it");
  await expectSound(page);
  const upload = { name: "checkout.yaml", mimeType: "text/yaml", buffer: Buffer.from(file) };
  await page.getByLabel("Upload the suite").setInputFiles(upload);
  await expect(page.getByRole("button", { name: "Remove checkout.yaml" })).toBeVisible();
  await press("Store and continue");
  await arrive(`**/suites/${createHash("sha256").update(file).digest("hex")}`);
  const suitePage = page.url();
  expect(await (await page.request.get(`${suitePage}/file`)).text()).toBe(file);

  await expectSound(page);
  await page.getByLabel("Paste the data").fill("sku\nkettle\nteapot\n");
  await press("Run and sign");
  await arrive("**/r/*");
  const receiptPage = page.url();
  await expect(page.getByText("5 of 6 steps passed, and 1 of 2 rows.")).toBeVisible();
  await expect(page.getByRole("table", { name: "Expectations that failed" })).toContainText("more than 0");
  await expectSound(page);

  const visitor = await browser.newContext();
  const seenOutside = async () => (await visitor.request.get(`${receiptPage}.json`)).status();
  expect(await seenOutside()).toBe(404);
  await open(page, "/dashboard/receipts");
  await page.getByLabel("Search receipts").fill("checkout staging");
  await page.keyboard.press("Enter");
  await arrive(/search=checkout/);
  await press("Share this run");
  await expect(page.getByText("shared by link")).toBeVisible();
  expect(await seenOutside()).toBe(200);
  await visitor.close();
  await expectSound(page);

  await open(page, suitePage);
  await page.getByRole("link", { name: "Run it on a schedule" }).click();
  await arrive("**/monitors/new?*");
  await press("Try it");
  await expect(page.getByRole("status", { name: "Trial" })).toContainText("3 of 3");
  await expectSound(page);
  await press("Save the monitor");
  await arrive(/monitors\/[0-9a-f-]{36}$/);
  const steps = page.getByRole("region", { name: "Steps" }).getByRole("listitem");
  await expect(steps).toHaveCount(3, { timeout: 20_000 });
  left = 0;
  await press("Run now");
  await expect(steps.nth(1)).toContainText("left: expected more than 0, saw 0.");
  await expectSound(page);
});
