import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import { hydrated, open } from "./test";

export const PASSWORD = "a long enough password";

export const newAddress = () => `ada-${randomUUID().slice(0, 8)}@example.com`;

export async function submitPassword(page: Page, button: string, email: string, password = PASSWORD) {
  await hydrated(page);
  await page.getByLabel("Email").fill(email);
  await page.getByLabel(/password/i).fill(password);
  await page.getByRole("button", { name: button }).click();
}

/** A new account on the Free plan, signed in and at its dashboard. */
export async function signUp(page: Page, email = newAddress()) {
  await open(page, "/sign-up");
  await submitPassword(page, "Create account", email);
  await page.waitForURL("**/dashboard");
  await hydrated(page);
  return { email, password: PASSWORD };
}
