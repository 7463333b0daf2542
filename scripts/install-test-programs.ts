import { spawnSync } from "node:child_process";
import { chromium } from "@playwright/test";
import { systemBrowser } from "@/e2e/support/browser";
import { isProblem } from "@/lib/errors";
import { defaultAccount } from "@/server/runtime/postgres/account";
import { newestInstallation } from "@/server/runtime/postgres/choose-installation";
import { installProgram } from "@/server/runtime/postgres/install";

const DOWNLOAD_DEADLINE_MS = 300_000;

/** Playwright keeps its download, so this is quick the second time. */
function downloadBrowser(): boolean {
  const args = ["install", "--only-shell", "chromium"];
  return spawnSync("playwright", args, { stdio: "inherit", timeout: DOWNLOAD_DEADLINE_MS }).status === 0;
}

/** A download can lack the system libraries that it needs, so only a launch tells. */
const downloadLaunches = (): Promise<boolean> =>
  chromium.launch().then(
    (browser) => browser.close().then(() => true),
    () => false,
  );

async function ensureBrowser(): Promise<void> {
  if (systemBrowser() || (await downloadLaunches())) return;
  if (downloadBrowser() && (await downloadLaunches())) return;
  await installProgram("Chromium", { "apt-get": "chromium", dnf: "chromium", apk: "chromium", pacman: "chromium" });
}

try {
  await newestInstallation(defaultAccount());
  await ensureBrowser();
} catch (error) {
  if (!isProblem(error)) throw error;
  console.error(error.message);
  process.exitCode = error.exitCode;
}
