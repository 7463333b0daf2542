import { expect, test } from "vitest";
import { BROKEN, jsonBody, verdictsOf } from "@/e2e/fixtures/break-contract";
import { successSchema } from "./success-schema";

const after = verdictsOf(successSchema, "GET /trees/{treeId}");

test.each([
  [
    "a read with no body",
    (it) => {
      it.responses[200] = { description: "OK" };
    },
    "The 200 response does not describe its body.",
  ],
  [
    "JSON with no schema",
    (it) => {
      it.responses[200] = jsonBody(undefined);
    },
    "no schema for application/json",
  ],
  [
    "an empty schema",
    (it) => {
      it.responses[200] = jsonBody({});
    },
    "gives no type",
  ],
  ["no success at all", (it) => delete it.responses[200], "No success"],
  [
    "typed alternatives",
    (it) => {
      it.responses[200] = jsonBody({ oneOf: [{ type: "string" }, { type: "object" }] });
    },
    "pass",
  ],
  [
    "a file",
    (it) => {
      it.responses[200] = { description: "A photo.", content: { "image/png": {} } };
    },
    "pass",
  ],
  [
    "a download known by its header",
    (it) => {
      it.responses[200] = { description: "OK", headers: { "Content-Disposition": {} } };
    },
    "pass",
  ],
  [
    "a download known by its description",
    (it) => Object.assign(it.responses, { 200: { description: "The PDF." } }),
    "pass",
  ],
  [
    "only a default error",
    (it) => Object.assign(it, { responses: { default: { description: "An error." } } }),
    "No success",
  ],
  [
    "a redirect",
    (it) => {
      it.responses = { 302: { description: "Elsewhere." } };
    },
    "pass",
  ],
  [
    "a schema behind a broken reference",
    (it) => {
      it.responses[200] = jsonBody(BROKEN);
    },
    "inconclusive",
  ],
  [
    "a response behind a broken reference",
    (it) => {
      it.responses[200] = BROKEN;
    },
    "inconclusive",
  ],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});

test("a write may answer 200 with no body", () => {
  expect(
    after((it) => {
      it.responses = { 200: { description: "Done." } };
    }, "DELETE /trees/{treeId}"),
  ).toBe("not-applicable");
});
