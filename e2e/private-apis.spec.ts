import { expect } from "@playwright/test";
import { notesContract } from "./fixtures/counted-api";
import { signUp } from "./journeys/account";
import { alertIn, expectSound, open, test } from "./journeys/test";

test("a credential is stored, replaced and deleted, and its secret is never shown", async ({ page }) => {
  await signUp(page);
  await open(page, "/dashboard/credentials");
  const form = page.getByRole("form", { name: "New credential" });
  await form.getByLabel("Name").fill("Production");
  await form.getByLabel("Origin").fill("http://127.0.0.1:9/v1");
  await form.getByLabel("Type").selectOption("Header");
  await form.getByLabel("Header name").fill("X-API-Key");
  await form.getByLabel("Header value").fill("abc");
  await page.keyboard.press("Enter");
  await expect(alertIn(page)).toContainText("too short");
  await form.getByLabel("Header value").fill("s3cr3t-value");
  await page.keyboard.press("Enter");
  await expect(form.getByRole("status")).toHaveText("Stored Production for http://127.0.0.1:9.");

  await open(page, "/dashboard/credentials");
  expect(await page.content()).not.toContain("s3cr3t");
  await form.getByLabel("Type").selectOption("OAuth client credentials");
  await expectSound(page);
  const replace = page.getByRole("form", { name: "Replace Production" });
  await replace.getByLabel("Header value").fill("an0ther-value");
  await page.keyboard.press("Enter");
  await expect(replace.getByRole("status")).toContainText("Stored Production");
  await page.getByRole("button", { name: "Delete Production" }).click();
  await page.getByRole("button", { name: "Yes, delete" }).click();
  await expect(page.getByText("No credentials yet")).toBeVisible();
});

test("a host is proved by its file, and unlisting takes down every cached form of its page", async ({
  page,
  serve,
}) => {
  let proof = "";
  const host = await serve({
    "/openapi.json": notesContract(),
    "/.well-known/assay-verification.txt": (response) => response.end(proof),
  });
  const statuses = () =>
    Promise.all(
      ["", "/report.md", "/report.json", "/badge.svg", "/opengraph-image"].map(async (file) =>
        (await page.request.get(`/grade/${host}${file}`, { headers: { accept: "text/html" } })).status(),
      ),
    );
  await page.request.get(`/grade/${host}/report.json`);
  expect(await statuses()).toEqual(Array(5).fill(200));

  await signUp(page);
  await open(page, "/dashboard/hosts");
  await page.getByRole("textbox", { name: "Host" }).fill(host);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Check now" }).click();
  await expect(page.getByText("has no line with this text")).toBeVisible();
  await expectSound(page);
  proof = await page.getByText(/^assay-verification=/).innerText();
  await page.getByRole("button", { name: "Check now" }).click();
  await expect(page.getByText("Proved by its file")).toBeVisible();

  await page.getByLabel("Unlist its public page").check();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("The page is unlisted.")).toBeVisible();
  await expectSound(page);
  expect(await statuses()).toEqual(Array(5).fill(404));
});
