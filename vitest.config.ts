import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["**/*.test.{ts,tsx}"],
    exclude: ["node_modules", ".next", "dist", ".cache"],
    globalSetup: "e2e/support/vitest-setup.ts",
    // Much of a test's time goes in waiting for PostgreSQL and child processes, so no core is kept free.
    maxWorkers: "100%",
    testTimeout: 30_000,
    hookTimeout: 60_000,
  },
});
