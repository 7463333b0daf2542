import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathFolders } from "@/server/runtime/postgres/installations";

const NAMES = ["chromium", "google-chrome", "google-chrome-stable", "chromium-browser"];
const MACOS_APPS = ["Chromium", "Google Chrome"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);

export const QUIET_BROWSER_ARGS = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--disable-gpu",
  "--no-first-run",
];

/** The browser named by CHROME_PATH, or an installed one. Without either, Playwright uses its own download. */
export function systemBrowser(): string | undefined {
  const onPath = NAMES.flatMap((name) => pathFolders().map((folder) => join(folder, name)));
  return process.env.CHROME_PATH || [...onPath, ...MACOS_APPS].find(existsSync);
}
