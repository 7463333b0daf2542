import { defineConfig } from "@playwright/test";
import { QUIET_BROWSER_ARGS, systemBrowser } from "./e2e/support/browser";

export default defineConfig({
  testDir: "e2e",
  testMatch: "**/*.spec.ts",
  globalSetup: "./e2e/support/playwright-setup.ts",
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    baseURL: process.env.ASSAY_TEST_URL,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: systemBrowser(), args: QUIET_BROWSER_ARGS },
  },
});
