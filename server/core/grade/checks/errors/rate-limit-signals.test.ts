import { expect, test } from "vitest";
import { outcomesOf } from "@/e2e/fixtures/judge";
import { contractWith, gradeApi, json } from "@/e2e/fixtures/site";
import { rateLimitSignals } from "./rate-limit-signals";

const saying = (description) => ({ info: { title: "A", version: "1", description } });

test.each([
  ["429", { responses: { 429: { description: "Slow down." } } }, {}, "pass"],
  ["a header", { responses: { 200: { description: "Fine.", headers: { "X-RateLimit-Limit": {} } } } }, {}, "pass"],
  ["a header in the description", {}, saying("Wait as long as `Retry-After` says."), "pass"],
  ["a vague warning", {}, saying("We may rate-limit you."), "fail"],
])("a contract that documents %s", (_name, operation, root, verdict) => {
  expect(outcomesOf(rateLimitSignals, contractWith({ "/a": operation }, root))[""].verdict).toBe(verdict);
});

test("a header that is sent need not be documented", async () => {
  const answer = { ...json({}), headers: { "content-type": "application/json", ratelimit: '"default";r=50;t=30' } };
  expect((await gradeApi(contractWith({ "/a": {} }), { "/a": answer })).verdict("rate-limit-signals")).toBe("pass");
});
