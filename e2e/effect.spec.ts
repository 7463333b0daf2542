import { expect } from "@playwright/test";
import { GITHUB_TOKEN, startGitHubIssues } from "./fixtures/github-issues";
import { signUp } from "./journeys/account";
import { assay } from "./journeys/agent";
import { alertIn, expectSound, hydrated, open, test } from "./journeys/test";

test("the tutorial verifies a write whose reply was lost, and contradicts its retry", async ({ page }) => {
  await signUp(page);
  await open(page, "/dashboard/effects");
  await page.getByRole("link", { name: "Take the tutorial" }).click();
  await page.waitForURL("**/tutorial");
  await hydrated(page);
  await page.getByRole("button", { name: "Register the contract" }).focus();
  for (const [step, shown] of [/assay-\w{32}-effect/, "got no reply", "Verified", "Contradicted"].entries()) {
    await page.keyboard.press("Enter");
    await expect(page.locator(`#step-${step + 1}`)).toContainText(shown);
  }
  await expectSound(page);
});

test("an issue whose reply GitHub lost is verified, and its receipt replays offline", async ({
  page,
  baseURL,
  request,
}, info) => {
  const github = await startGitHubIssues({ root: "/api/v3" });
  github.repository("acme/shop").add({ title: "Someone else's" });
  await signUp(page);
  await open(page, "/dashboard/effects");
  await page.getByLabel("Name").fill("Shop");
  await page.getByLabel("Repositories").fill("shop");
  await page.getByLabel("Token").fill(GITHUB_TOKEN);
  await page.getByLabel("API address").fill(github.api);
  await page.keyboard.press("Enter");
  await expect(alertIn(page)).toContainText("an owner and a name");
  await page.getByLabel("Repositories").fill("acme/shop");
  await page.keyboard.press("Enter");
  await page.getByLabel("Correlation key").fill("refund-1042");
  await page.getByLabel("Expected title").fill("Refund order 1042");
  await page.getByLabel("Required labels").fill("billing");
  await expectSound(page);
  await page.getByRole("button", { name: "Register contract" }).click();

  const marker = await page.getByText(/^assay-\w{32}-effect$/).innerText();
  github.loseNextReply = true;
  const write = fetch(`${github.api}/repos/acme/shop/issues`, {
    method: "POST",
    headers: { authorization: `Bearer ${GITHUB_TOKEN}` },
    body: JSON.stringify({ title: "Refund order 1042", labels: ["Billing"], body: marker }),
  });
  await expect(write).rejects.toThrow();
  await page.getByRole("button", { name: "Verify now" }).click();
  await expect(page.locator("#verifications")).toContainText("Record #2 alone has the marker");
  expect(github.requests.map(({ method }) => method)).toEqual(["POST", "GET"]);
  github.close();

  await page.getByRole("link", { name: "Open the receipt" }).click();
  await expect(page.getByText("other people's too")).toBeVisible();
  expect((await request.get(`${page.url()}.json`)).status()).toBe(404);
  await expectSound(page);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: /Download the receipt/ }).click();
  await (await download).saveAs(info.outputPath("receipt.json"));
  const keys = `${baseURL}/.well-known/jwks.json`;
  expect(await assay(["rejudge", info.outputPath("receipt.json"), "--keys", keys])).toMatch(
    /holds\.[\s\S]*replay +yes/,
  );
});
