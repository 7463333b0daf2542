import { expect, test } from "vitest";
import { BROKEN, verdictsOf } from "@/e2e/fixtures/break-contract";
import { parametersDescribed } from "./parameters-described";

const after = verdictsOf(parametersDescribed, "GET /trees");

test.each([
  ["no description", (it) => delete it.parameters[0].description, "`limit` has no description"],
  [
    "a placeholder",
    (it) => {
      it.parameters[2].description = "description";
    },
    "is a placeholder",
  ],
  [
    "the name restated",
    (it) => {
      it.parameters[2].description = "The name contains parameter.";
    },
    "only restates its name",
  ],
  [
    "another language",
    (it) => {
      it.parameters[2].description = "Часть названия";
    },
    "pass",
  ],
  [
    "a description in the schema",
    (it) => {
      it.parameters[1] = { name: "cursor", in: "query", schema: { description: "From the last page." } };
    },
    "pass",
  ],
  ["a header that HTTP defines", (it) => it.parameters.push({ name: "If-None-Match", in: "header" }), "pass"],
  ["a broken parameter", (it) => it.parameters.push(BROKEN), "inconclusive"],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
