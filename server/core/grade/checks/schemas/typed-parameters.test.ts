import { expect, test } from "vitest";
import { BROKEN, verdictsOf } from "@/e2e/fixtures/break-contract";
import { typedParameters } from "./typed-parameters";

const after = verdictsOf(typedParameters, "GET /trees");

test.each([
  ["no schema", (it) => delete it.parameters[0].schema, "`limit` has no type"],
  [
    "only a default",
    (it) => {
      it.parameters[0].schema = { default: 5 };
    },
    "`limit` has no type",
  ],
  [
    "only an enum",
    (it) => {
      it.parameters[0].schema = { enum: [5, 10] };
    },
    "pass",
  ],
  [
    "a type through allOf",
    (it) => {
      it.parameters[0].schema = { allOf: [{ type: "integer" }] };
    },
    "pass",
  ],
  [
    "a broken schema",
    (it) => {
      it.parameters[0].schema = BROKEN;
    },
    "inconclusive",
  ],
  ["a broken parameter", (it) => it.parameters.push(BROKEN), "inconclusive"],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
