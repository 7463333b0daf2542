import { describe, expect, test } from "vitest";
import { contractOf } from "@/e2e/fixtures/contract";
import { validateValue } from "./validate";

const ref = (name) => ({ $ref: `#/components/schemas/${name}` });

function check(schema, value, { openapi = "3.0.3", schemas = {}, direction = "response" } = {}) {
  const contract = contractOf({ openapi, components: { schemas: { ...schemas, Subject: schema } } });
  return validateValue(contract, contract.root.get("components").get("schemas").get("Subject"), value, direction);
}

/** The places of the violations, or "unchecked". */
function outcome(schema, value, options) {
  const { violations, unchecked } = check(schema, value, options);
  return unchecked && violations.length === 0 ? "unchecked" : violations.map(({ at }) => at);
}

const text = { type: "string" };
const PASS = [];
const FAIL = [""];

describe("a recursive 3.0 schema", () => {
  const plant = {
    type: "object",
    required: ["id", "code", "secret"],
    properties: {
      id: { type: "string", readOnly: true },
      code: { type: "string", pattern: "^[a-z\\_]+$" },
      name: { type: "string", pattern: "^\\p{L}+$" },
      secret: { type: "string", writeOnly: true },
      height: { type: "number", nullable: true, minimum: 0, exclusiveMinimum: true },
      $ref: text,
      "a/b": text,
      parent: ref("Subject"),
    },
  };

  test.each([
    [{ id: "1", code: "a_b", name: "Löwenzahn", height: null, $ref: "x", parent: { id: "2", code: "c" } }, []],
    [{ id: "1", code: "A b" }, ["/code"]],
    [{ id: "1", code: "a", name: "p{L}" }, ["/name"]],
    [{ id: "1", code: "a", height: 0 }, ["/height"]],
    [{ id: "1", code: "a", parent: { code: "b" } }, ["/parent"]],
    [{ id: "1", code: "a", $ref: 1, "a/b": 1 }, ["/$ref", "/a~1b"]],
  ])("%j", (value, places) => expect(outcome(plant, value)).toEqual(places));

  test("a request needs what is writeOnly and not what is readOnly", () => {
    expect(outcome(plant, { code: "a", secret: "s" }, { direction: "request" })).toEqual(PASS);
    expect(outcome(plant, { code: "a" }, { direction: "request" })).toEqual(FAIL);
  });

  test("a violation says what was expected, what was seen and which schema says so", () => {
    const [violation] = check(plant, { id: 7, code: "a" }).violations;
    expect(violation).toMatchObject({
      expected: "a string",
      seen: "7",
      message: "Expected a string at /id, but found 7.",
    });
    expect(violation.node.pointer).toBe("/components/schemas/Subject/properties/id");
  });
});

describe("OpenAPI 3.0", () => {
  const schemas = { Text: text, Secret: { type: "string", writeOnly: true } };
  test.each([
    ["null without nullable", text, null, FAIL],
    ["nullable with an enum", { ...text, nullable: true, enum: ["a"] }, null, PASS],
    ["nullable around allOf", { nullable: true, allOf: [ref("Text")] }, null, PASS],
    ["nullable beside $ref", { ...ref("Text"), nullable: true }, null, PASS],
    ["x-nullable", { ...text, "x-nullable": true }, null, PASS],
    ["siblings of $ref", { ...ref("Text"), maxLength: 1 }, "long", PASS],
    ["writeOnly in another part", { allOf: [{ required: ["a"] }, { properties: { a: ref("Secret") } }] }, {}, PASS],
    ["writeOnly outside a branch", { properties: { a: ref("Secret") }, anyOf: [{ required: ["a"] }] }, {}, PASS],
    ["an inherited name", { required: ["constructor"], properties: { toString: text } }, {}, FAIL],
    ["a file", { type: "file" }, "bytes", PASS],
    ["unknown words", { ...text, format: "colour", sparkle: 1, required: true, minLength: "9" }, "a", PASS],
    ["an unknown type", { type: "int" }, 1, "unchecked"],
    ["unquoted enum values", { ...text, enum: [1, 2] }, "2", PASS],
    ["an extra property", { properties: { a: text }, additionalProperties: false }, { a: "", b: 1 }, ["/b"]],
    ["items", { items: text, maxItems: 1 }, ["a", 2], ["", "/1"]],
    ["cents", { multipleOf: 0.01 }, 1234567.89, PASS],
    ["half a cent", { multipleOf: 0.01 }, 19.995, FAIL],
    [
      "the largest int64",
      { type: "integer", format: "int64", maximum: 2 ** 63, exclusiveMaximum: true },
      2 ** 63,
      PASS,
    ],
    ["an int32 that overflows", { format: "int32" }, 2 ** 31, FAIL],
    ["a local time", { format: "date-time" }, "2026-03-01 10:00:00", PASS],
    ["no time at all", { format: "date-time" }, "yesterday", FAIL],
    [
      "repeated items",
      { uniqueItems: true },
      [
        { a: 1, b: 2 },
        { b: 2, a: 1 },
      ],
      FAIL,
    ],
    ["ids that round together", { uniqueItems: true }, [2 ** 60, 2 ** 60 + 1], PASS],
    ["a broken reference", ref("Absent"), 1, "unchecked"],
    ["a reference to itself", ref("Subject"), 1, "unchecked"],
    ["a fault beside a broken reference", { properties: { a: ref("Absent"), b: text } }, { a: 1, b: 1 }, ["/b"]],
    ["not of a broken reference", { not: ref("Absent") }, 1, "unchecked"],
    ["not", { not: text }, "a", FAIL],
    ["lookahead", { pattern: "^(?!a)" }, "a", "unchecked"],
    ["a pattern that backtracks", { pattern: "^(a+)+$" }, `${"a".repeat(5000)}!`, FAIL],
    ["a pattern written as a literal", { pattern: "/^[a-z]+$/i" }, "Abc", PASS],
    ["escapes and wide spaces", { pattern: "^[\\u00e0-\\u00ff]\\s[\\s\\d]$" }, "é\u00a0\u2003", PASS],
    ["a word in another script", { pattern: "^\\w+$" }, "jürgen", "unchecked"],
    ["what is no word in any script", { pattern: "^\\w+$" }, "a – b", FAIL],
    ["a class with a loose hyphen", { pattern: "^[\\w-.]+[\\s-]$" }, "a-b.c-", PASS],
  ])("%s", (_name, schema, value, expected) => expect(outcome(schema, value, { schemas })).toEqual(expected));
});

describe("OpenAPI 3.1", () => {
  const options = { openapi: "3.1.0", schemas: { Text: text, Named: { properties: { name: text } } } };
  const conditional = JSON.parse('{"if":{"required":["a"]},"then":{"required":["b"]},"else":{"required":["c"]}}');
  test.each([
    ["a list of types", { type: ["string", "null"] }, null, PASS],
    ["the old nullable", { ...text, nullable: true }, null, "unchecked"],
    ["siblings of $ref", { ...ref("Text"), maxLength: 1 }, "long", FAIL],
    ["a numeric exclusiveMinimum", { exclusiveMinimum: 0 }, 0, FAIL],
    ["const", { const: null }, 0, FAIL],
    ["a tuple", { prefixItems: [text], items: false }, ["a", "b"], ["/1"]],
    ["contains", { contains: text }, [1, 2], FAIL],
    ["contains, met", { contains: text }, [1, "a"], PASS],
    ["maxContains", { contains: text, maxContains: 1 }, ["a", "b"], FAIL],
    ["maxContains over a lenient match", { contains: { oneOf: [text, {}] }, maxContains: 1 }, ["a", 1], PASS],
    ["propertyNames", { propertyNames: { maxLength: 1 } }, { ab: 1 }, FAIL],
    ["patternProperties", { patternProperties: { "^a": text, "^b": false } }, { a: 1, b: 1, c: 1 }, ["/a", "/b"]],
    ["unevaluatedProperties", { ...ref("Named"), unevaluatedProperties: false }, { name: "a", b: 1 }, ["/b"]],
    ["then", conditional, { a: 1, c: 1 }, FAIL],
    ["else", conditional, { c: 1 }, PASS],
    ["dependentRequired", { dependentRequired: { a: ["b"] } }, { a: 1 }, FAIL],
  ])("%s", (_name, schema, value, expected) => expect(outcome(schema, value, options)).toEqual(expected));
});

describe("choices", () => {
  const schemas = {
    Cat: { allOf: [ref("Subject"), { required: ["lives"], properties: { lives: { type: "integer" } } }] },
    Dog: { allOf: [ref("Subject"), { required: ["tricks"] }] },
  };
  const pet = { oneOf: [ref("Cat"), ref("Dog")], discriminator: { propertyName: "kind", mapping: { cat: "Cat" } } };

  test("branches that overlap are no fault of the reply", () => {
    expect(outcome(pet, { kind: "cat", lives: 9, tricks: [] }, { schemas })).toEqual(PASS);
  });

  test("a discriminator picks the branch that explains a failure", () => {
    expect(outcome(pet, { kind: "cat", lives: "nine" }, { schemas })).toEqual(["/lives"]);
    expect(outcome(pet, { kind: "eel", lives: "nine" }, { schemas })).toEqual(FAIL);
  });

  test("so do the value's type and its tag", () => {
    const tagged = (tag) => ({ type: "object", properties: { tag: { enum: [tag] }, size: text } });
    expect(outcome({ anyOf: [text, tagged("a"), tagged("b")] }, { tag: "b", size: 1 })).toEqual(["/size"]);
  });

  test("a branch that cannot be judged may be the one that matches", () => {
    expect(outcome({ oneOf: [text, ref("Absent")] }, 1)).toBe("unchecked");
  });
});

describe("limits", () => {
  const doubling = (keyword) => {
    const levels = Array.from({ length: 60 }, (_, n) => [`L${n}`, { [keyword]: [ref(`L${n + 1}`), ref(`L${n + 1}`)] }]);
    return { schemas: { ...Object.fromEntries(levels), L60: text } };
  };

  test("schemas that double at every level", () => {
    expect(outcome(ref("L0"), 1, doubling("allOf"))).toEqual(FAIL);
    expect(outcome(ref("L0"), 1, doubling("anyOf"))).toBe("unchecked");
  });

  test("branches that each descend into the same member", () => {
    const branch = (name) => ({ required: [name], properties: { next: ref("Subject") } });
    const value = Array.from({ length: 40 }).reduce((next) => ({ next, b: 1 }), { b: 1 });
    expect(outcome({ anyOf: [branch("a"), branch("b")] }, value)).toEqual(PASS);
  });

  test("a value nested without end", () => {
    expect(outcome({ items: ref("Subject") }, JSON.parse("[".repeat(20_000) + "]".repeat(20_000)))).toBe("unchecked");
  });

  test("a long list of faults", () => {
    expect(outcome({ items: text }, Array(5000).fill(1))).toHaveLength(100);
  });
});
