import { expect } from "@playwright/test";
import { alertIn, expectSound, open, test } from "./journeys/test";

test("the rubric leads to a page for each check", async ({ page }) => {
  await open(page, "/checks");
  await expectSound(page);
  await page.getByRole("table", { name: "Reliability" }).locator('[href="/checks/schema-conformance"]').click();
  await expect(page.getByText("holds the grade to C")).toBeVisible();
  await expectSound(page);
});

test("what does not exist answers 404", async ({ page }) => {
  for (const path of ["/checks/no-such-check", `/r/${"0".repeat(32)}`, "/nowhere"]) {
    expect((await page.goto(path))?.status()).toBe(404);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("There is nothing at this address");
  }
  await expectSound(page);
});

test("the page of something that is no host says so", async ({ page }) => {
  await page.goto("/grade/no%20host");
  await expect(alertIn(page)).toContainText("not an address");
  await expectSound(page);
});

test("the home page works by keyboard", async ({ page }) => {
  await open(page, "/");
  for (const key of ["Tab", "Enter", "Tab", "End", "ArrowRight", "ArrowRight", "Tab"]) await page.keyboard.press(key);
  await expect(page.getByLabel("The document's text")).toBeFocused();
  await expectSound(page);
});
