import { expect } from "@playwright/test";
import { alertIn, expectSound, jsonFile, open, test } from "./journeys/test";

async function sampleReceipt(request) {
  const report = await request.get("/grade/orchard.sample.test", { headers: { accept: "application/json" } });
  const { receiptId } = await report.json();
  return { id: receiptId, receipt: await (await request.get(`/r/${receiptId}.json`)).json() };
}

const withScore = (receipt, score) => ({
  ...receipt,
  body: { ...receipt.body, result: { ...receipt.body.result, score } },
});

test("a visitor's own file is verified, and refused once changed", async ({ page, request }) => {
  const { receipt } = await sampleReceipt(request);
  await open(page, "/verify");
  const choose = (value) => page.getByLabel("The receipt's file").setInputFiles(jsonFile("receipt.json", value));
  const conclusion = page.getByRole("main").getByRole("status");

  await choose(receipt);
  await expect(conclusion).toContainText("This server issued it, and it is unchanged");

  await choose({ ...receipt, signature: { ...receipt.signature, kid: "another" } });
  await expect(conclusion).toContainText("does not vouch for it");

  await choose(withScore(receipt, 1));
  await expect(conclusion).toContainText("This receipt was changed");
  await expectSound(page);

  await choose({ ...receipt, body: { kind: {}, issuedAt: "soon", issuer: [{}], input: null } });
  await expect(page.getByText("soon", { exact: true })).toBeVisible();

  await choose({ openapi: "3.1.0" });
  await expect(alertIn(page)).toContainText("not an Assay receipt");
  await expect(conclusion).toBeEmpty();
});

test("the receipt page notices a receipt that was changed on its way", async ({ page, request }) => {
  const { id, receipt } = await sampleReceipt(request);
  await page.route(`/r/${id}.json`, (route) => route.fulfill({ json: withScore(receipt, 1) }));
  await page.goto(`/r/${id}#receipt`);
  await expect(page.getByRole("list", { name: "Verification" })).toContainText("The digests do not hold");
});
