import { expect, test } from "vitest";
import { BROKEN, jsonBody, objectWith, verdictsOf } from "@/e2e/fixtures/break-contract";
import { idempotentWrites } from "./idempotent-writes";

const after = verdictsOf(idempotentWrites, "POST /trees");

test.each([
  ["no key", {}, "documents no idempotency key"],
  ["a denial", { description: "This call is not idempotent." }, "documents no idempotency key"],
  ["a promise", { description: "This call is idempotent." }, "pass"],
  ["a token in the body", { requestBody: jsonBody(objectWith({ ClientToken: {} })) }, "pass"],
  ["a refusal of duplicates", { responses: { 201: jsonBody({}), 409: jsonBody({}) } }, "pass"],
  ["a POST that searches", { operationId: "searchTrees" }, "not-applicable"],
  ["a POST that links", { operationId: "addTag", responses: { 204: {} } }, "not-applicable"],
  ["a broken parameter", { parameters: [BROKEN] }, "inconclusive"],
])("%s", (_, members, expected) => {
  expect(after((it) => Object.assign(it, { parameters: [] }, members))).toContain(expected);
});
