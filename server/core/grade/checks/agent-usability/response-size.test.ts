import { expect, test } from "vitest";
import { contractWith, gradeApi, json, text } from "@/e2e/fixtures/site";

test.each([
  ["a small reply", "/a", json({ a: "x".repeat(39_000) }), "pass"],
  ["a large one", "/a", json({ a: "x".repeat(41_000) }), "fail"],
  ["a download", "/a", text("image/png", "x".repeat(41_000)), "not-applicable"],
  ["the API's own description", "/schema", json({ a: "x".repeat(41_000) }), "not-applicable"],
])("%s", async (_name, path, answer, verdict) => {
  expect((await gradeApi(contractWith({ [path]: {} }), { [path]: answer })).verdict("response-size")).toBe(verdict);
});
