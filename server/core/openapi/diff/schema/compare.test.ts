import { expect, test } from "vitest";
import { diffOf, documentOf, echoing, json, ref, rulesOf } from "@/e2e/fixtures/diff";

const string = { type: "string" };
const integer = { type: "integer" };
const object = (properties, required = []) => ({ type: "object", properties, required });
const tagged = (kind, more = {}) => object({ kind: { const: kind }, ...more });
const both = (rule) => [`request-${rule}`, `response-${rule}`];

// Each row: what allows more, what allows less, and the rule in each direction.
test.each([
  [{ type: "number" }, integer, "type-narrowed", "type-widened"],
  [{}, string, "type-narrowed", "type-widened"],
  [{ anyOf: [string, integer] }, string, "type-narrowed", "type-widened"],
  [{ type: "array" }, { type: "array", items: string }, "type-narrowed", "type-widened"],
  [{ ...string, nullable: true }, string, "null-removed", "null-added"],
  [{ oneOf: [string, { type: "null" }] }, string, "null-removed", "null-added"],
  [{ enum: ["a", "b"] }, { const: "a" }, "enum-value-removed", "enum-value-added"],
  [string, { enum: ["a"] }, "enum-added", "enum-removed"],
  [string, { ...string, pattern: "^a" }, "pattern-added", "pattern-removed"],
  [
    { ...string, maxLength: 9 },
    { allOf: [{ maxLength: 5 }, { ...string, maxLength: 9 }] },
    "bound-tightened",
    "bound-loosened",
  ],
  [{ type: "number", minimum: 0 }, { type: "number", exclusiveMinimum: 0 }, "bound-tightened", "bound-loosened"],
  [{ type: "number", multipleOf: 0.1 }, { type: "number", multipleOf: 0.3 }, "bound-tightened", "bound-loosened"],
  [{ ...integer, format: "int64" }, { ...integer, format: "int32" }, "format-narrowed", "format-widened"],
  [object({ a: string }), object({ a: string }, ["a"]), "property-became-required", "property-became-optional"],
  [{ oneOf: [tagged("a"), tagged("b")] }, tagged("b"), "variant-removed", "variant-added"],
  [
    { ...object({ id: string }), oneOf: [tagged("a", { n: { type: "number" } }), tagged("b")] },
    { ...object({ id: string }), oneOf: [tagged("b"), tagged("a", { n: integer })] },
    "type-narrowed",
    "type-widened",
  ],
])("%j allows more than %j", (wide, narrow, narrowing, widening) => {
  const levels = (before, after) =>
    diffOf(echoing(before), echoing(after)).changes.map(({ level, rule }) => `${level} ${rule}`);
  expect(levels(wide, narrow)).toEqual([`breaking request-${narrowing}`, `compatible response-${narrowing}`]);
  expect(levels(narrow, wide)).toEqual([`breaking response-${widening}`, `compatible request-${widening}`]);
});

test.each([
  [string, integer, both("type-changed")],
  [object({}), object({ a: string }, ["a"]), both("required-property-added")],
  [object({ a: string }, ["a"]), object({}), both("required-property-removed")],
  [object({}), object({ a: { ...string, readOnly: true } }, ["a"]), ["response-required-property-added"]],
  [object({ a: { ...string, writeOnly: true } }, ["a"]), object({}), ["request-required-property-removed"]],
  [{ additionalProperties: string }, { additionalProperties: integer }, both("type-changed")],
  [
    { properties: { a: string }, additionalProperties: false },
    { additionalProperties: false },
    ["request-property-forbidden", "response-property-removed"],
  ],
  [{ ...string, default: "a" }, { ...string, default: "b" }, both("default-changed")],
  [{ not: string }, { not: integer }, both("condition-changed")],
  [object({ a: string }), ref("Missing"), both("schema-unresolved")],
])("%j to %j is %j", (before, after, rules) => expect(rulesOf(echoing(before), echoing(after))).toEqual(rules));

test.each([
  [{ ...string, nullable: true }, { type: ["null", "string"] }],
  [{ ...string, "x-nullable": true }, { anyOf: [{ type: "null" }, string] }],
  [{ ...string, enum: ["a", "b"] }, { oneOf: [{ const: "b" }, { const: "a" }] }],
  [
    { type: "number", minimum: 0, exclusiveMinimum: true },
    { type: "number", exclusiveMinimum: 0 },
  ],
  [
    { ...integer, minimum: 1 },
    { ...integer, exclusiveMinimum: 0 },
  ],
  [{ ...string, minLength: 0, description: "Old." }, string],
  [
    object({ a: { ...string, maxLength: 3 } }, ["a"]),
    { allOf: [object({ a: string }), { properties: { a: { maxLength: 3 } }, required: ["a"] }] },
  ],
  [
    { type: "array", oneOf: [object({}), { items: string }] },
    { type: "array", items: string },
  ],
])("%j and %j are the same", (before, after) => expect(rulesOf(echoing(before), echoing(after))).toEqual([]));

test("a change inside a cycle of subtypes is reported once, by its shortest path", () => {
  const pots = (size) =>
    echoing(ref("Pot"), {
      Pot: { ...object({ lid: ref("Pot") }), oneOf: [ref("Jug"), ref("Urn")] },
      Jug: { allOf: [ref("Pot"), tagged("jug", { spouts: { type: "array", items: object({ size }) } })] },
      Urn: { allOf: [ref("Pot"), tagged("urn")] },
    });
  expect(diffOf(pots(string), pots(integer)).changes.map(({ where }) => where)).toEqual([
    "request body: spouts[].size",
    "response 200 body: spouts[].size",
  ]);
});

test("a shared schema that 2^60 paths reach is listed for twenty operations, and counted for the rest", () => {
  const api = (leaf) => {
    const schemas = Object.fromEntries(
      Array.from({ length: 60 }, (_, n) => [n, object({ a: ref(`${n + 1}`), b: ref(`${n + 1}`) })]),
    );
    const paths = Array.from({ length: 50 }, (_, n) => [`/${n}`, { get: { responses: { 200: json(ref(`${n}`)) } } }]);
    return documentOf(Object.fromEntries(paths), { components: { schemas: { ...schemas, 60: leaf } } });
  };
  const { changes } = diffOf(api(string), api(integer));
  expect(changes).toHaveLength(20);
  expect(changes.flatMap(({ moreOperations }) => moreOperations ?? [])).toEqual([30]);
});
