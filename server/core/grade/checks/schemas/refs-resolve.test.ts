import { expect, test } from "vitest";
import { BROKEN, verdictsOf } from "@/e2e/fixtures/break-contract";
import { refsResolve } from "./refs-resolve";

const after = verdictsOf(refsResolve, "");

test.each([
  [
    "a reference to nothing",
    (_, document) => {
      document.components.schemas.Tree = BROKEN;
    },
    "Missing",
  ],
  [
    "a reference that was not fetched",
    (_, document) => {
      document.components.schemas.Tree = { $ref: "https://example.com/tree.json" };
    },
    "inconclusive",
  ],
  [
    "a property named $ref",
    (_, document) => {
      document.components.schemas.Tree.properties.$ref = { type: "string" };
    },
    "pass",
  ],
  [
    "a cycle",
    (_, { components }) => {
      components.schemas.Tree.properties.parent = { $ref: "#/components/schemas/Tree" };
    },
    "pass",
  ],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
