import { expect, test } from "vitest";
import { readSettings } from "./settings";

test("the defaults listen on loopback, allow no private host and trust no proxy", () => {
  expect(readSettings({ PORT: "", DATABASE_URL: " " })).toMatchObject({
    url: "http://127.0.0.1:3000",
    databaseUrl: undefined,
    allowHosts: [],
    trustedProxies: [],
  });
});

test.each([
  [{ HOST: "::1", PORT: "8080" }, "http://[::1]:8080"],
  [{ HOST: "0.0.0.0" }, "http://localhost:3000"],
  [{ ASSAY_URL: "https://Assay.example/" }, "https://assay.example"],
])("%o is reached at %s", (variables, url) => {
  expect(readSettings(variables).url).toBe(url);
});

test.each([
  ["PORT", "http"],
  ["PORT", "70000"],
  ["HOST", "localhost:3000"],
  ["ASSAY_URL", "https://assay.example/grades"],
  ["ASSAY_ALLOW_HOSTS", "10.0.0.0/99"],
  ["ASSAY_TRUSTED_PROXIES", "my-proxy"],
  ["ASSAY_RUNS_PER_MINUTE", "0"],
  ["ASSAY_LOG_LEVEL", "loud"],
])("%s=%s is refused by name", (name, value) => {
  expect(() => readSettings({ [name]: value })).toThrow(new RegExp(`^${name} `));
});

test("a bad DATABASE_URL is not repeated, as it may hold a password", () => {
  expect(() => readSettings({ DATABASE_URL: "mysql://me:hunter2@db" })).toThrow(
    /^DATABASE_URL must start with postgres:\/\/ or postgresql:\/\/\.$/,
  );
});
