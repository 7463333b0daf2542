import { expect } from "@playwright/test";
import { signUp } from "./journeys/account";
import { expectSound, open, test } from "./journeys/test";

test("a key stops at the ceiling that its maker sets, and says why", async ({ page, request, serve }) => {
  const host = await serve({ "/health": {} });
  await signUp(page);
  await open(page, "/dashboard/keys");
  await page.getByLabel("Name").fill("agent");
  await page.getByLabel("Access").selectOption("full");
  await page.getByRole("button", { name: "Create key" }).click();
  const key = await page.getByText(/^assay_[0-9a-f]{64}$/).innerText();
  const post = async (path: string, data = {}) =>
    (await request.post(`/api/v1${path}`, { data, headers: { authorization: `Bearer ${key}` } })).json();

  await page.getByText("with no ceiling of its own").click();
  await page.getByLabel("Ceiling of agent").fill("0.00003");
  await page.keyboard.press("Enter");
  await expect(page.getByText("of its ceiling of $0.00003")).toBeVisible();
  await expectSound(page);

  const { id } = await post("/monitors", { name: "Health", url: `http://${host}/health` });
  const run = (data = {}) => post(`/monitors/${id}/runs`, data);
  expect(await run({ maxChargeUsd: 0.00001 })).toMatchObject({ status: 403, code: "over-max-charge" });
  expect(await run({ maxChargeUsd: 0.00002 })).toMatchObject({ reading: { status: "up" } });
  expect(await run()).toMatchObject({ status: 403, code: "over-budget", detail: expect.stringContaining("API key") });
  await page.reload();
  await expect(page.getByText("Has used $0.00002 this period")).toBeVisible();
});
