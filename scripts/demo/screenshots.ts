// Takes the README's pictures from a demo that is running: `npm run demo`, then `npm run demo:screenshots`.
import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { submitPassword } from "@/e2e/journeys/account";
import { hydrated } from "@/e2e/journeys/test";
import { QUIET_BROWSER_ARGS, systemBrowser } from "@/e2e/support/browser";
import { ROOT } from "@/scripts/root.mjs";
import { readSettings } from "@/server/runtime/settings";
import { ACCOUNT } from "./story";

const WIDTH = 1080;
const MARGIN = 14;

/** From the top of one element to the foot of another. */
async function shoot(page: Page, name: string, from: string, to: string): Promise<void> {
  await hydrated(page);
  await page.waitForLoadState("networkidle");
  const [first, last] = await Promise.all([from, to].map((selector) => page.locator(selector).first().boundingBox()));
  if (!first || !last) throw new Error(`${page.url()} does not show ${from} and ${to}.`);
  const y = Math.max(0, first.y - 2 * MARGIN);
  const path = join(ROOT, "docs", "screenshots", `${name}.png`);
  await page.screenshot({
    path,
    fullPage: true,
    clip: { x: 0, y, width: WIDTH, height: last.y + last.height + MARGIN - y },
  });
  console.log(path);
}

const browser = await chromium.launch({ executablePath: systemBrowser(), args: QUIET_BROWSER_ARGS });
try {
  const baseURL = readSettings({ PORT: process.env.PORT }).url;
  const page = await browser.newPage({ baseURL, viewport: { width: WIDTH, height: 800 }, reducedMotion: "reduce" });
  await page.goto("/sign-in");
  await submitPassword(page, "Sign in", ACCOUNT.email, ACCOUNT.password);
  await page.waitForURL("**/dashboard");
  await shoot(page, "dashboard", "body", "table");

  const monitor = await page.getByRole("link", { name: "Orchard grade" }).getAttribute("href");
  await page.goto(`${monitor}?range=30d`);
  await shoot(page, "history", "main header", "#history details");
  await shoot(page, "changes", "#changes", "#changes ol");
} finally {
  await browser.close();
}
