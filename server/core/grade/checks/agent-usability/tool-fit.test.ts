import { expect, test } from "vitest";
import { BROKEN, jsonBody, objectWith, verdictsOf } from "@/e2e/fixtures/break-contract";
import { toolFit } from "./tool-fit";

const after = verdictsOf(toolFit, "POST /trees");
const wide = (count, rest = {}) =>
  objectWith(Object.fromEntries(Array.from({ length: count }, (_, n) => [`f${n}`, { type: "string", ...rest }])));
const deep = (levels) => (levels === 0 ? { type: "string" } : objectWith({ a: { items: deep(levels - 1) } }));

test.each([
  ["100 fields", wide(100), "pass"],
  ["101 fields", wide(101), "more than 100 fields"],
  ["fields that add up", objectWith({ a: wide(60), b: wide(60) }), "more than 100 fields"],
  ["fields that the server sets", wide(200, { readOnly: true }), "pass"],
  ["5 levels", deep(5), "pass"],
  ["6 levels", deep(6), "as at `a.a.a.a.a.a`"],
  ["a broken schema", BROKEN, "inconclusive"],
])("%s", (_, schema, expected) => {
  expect(after((it) => Object.assign(it, { parameters: [], requestBody: jsonBody(schema) }))).toContain(expected);
});

test("a schema that holds itself ends the walk", () => {
  const parent = { $ref: "#/components/schemas/Tree" };
  expect(after((_, { components }) => Object.assign(components.schemas.Tree.properties, { parent }))).toContain(
    "nests",
  );
});
