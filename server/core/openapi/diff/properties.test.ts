import Ajv from "ajv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { diffOf, documentOf, echoing, json, ref } from "@/e2e/fixtures/diff";

const SETTINGS = { seed: 7, numRuns: 200 };
const name = fc.constantFrom("a", "b", "c");
const some = (model) => fc.record(model, { requiredKeys: ["type"] });

const schemasWith = (unions: boolean) =>
  fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 3, depthIdentifier: "schema" },
      some({
        type: fc.constant("string"),
        enum: fc.uniqueArray(name, { minLength: 1 }),
        maxLength: fc.nat(2),
        nullable: fc.boolean(),
      }),
      some({ type: fc.constantFrom("integer", "number"), minimum: fc.nat(2) }),
      some({ type: fc.constant("array"), items: tie("schema"), minItems: fc.nat(1) }),
      some({
        type: fc.constant("object"),
        properties: fc.dictionary(name, tie("schema")),
        required: fc.uniqueArray(name),
      }),
      ...(unions ? ["oneOf", "anyOf", "allOf"] : []).map((keyword) =>
        fc.array(tie("schema"), { minLength: 1, maxLength: 3 }).map((branches) => ({ [keyword]: branches })),
      ),
    ),
  })).schema;
const [schema, unionFree] = [schemasWith(true), schemasWith(false)];

/** Rebuilds a value from the leaves up. */
function rewritten(value, rewrite) {
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return rewrite(value.map((item) => rewritten(item, rewrite)));
  return rewrite(Object.fromEntries(Object.entries(value).map(([key, item]) => [key, rewritten(item, rewrite)])));
}

const reversed = (value) =>
  rewritten(value, (each) =>
    Array.isArray(each) ? each.toReversed() : Object.fromEntries(Object.entries(each).reverse()),
  );

function referenced(inline) {
  const schemas = [];
  const isSchema = (value) => value.type ?? value.oneOf ?? value.anyOf ?? value.allOf;
  const root = rewritten(inline, (value) => (isSchema(value) ? ref(`${schemas.push(value) - 1}`) : value));
  return echoing(root, { ...schemas });
}

const said = ({ changes }) => changes.map(({ rule, where }) => `${rule} ${where}`).sort();

test("moving schemas into components, and the order of keys and branches, change nothing", () => {
  fc.assert(
    fc.property(schema, (inline) => {
      expect(said(diffOf(echoing(inline), referenced(inline)))).toEqual([]);
      expect(said(diffOf(referenced(inline), referenced(reversed(inline))))).toEqual([]);
    }),
    SETTINGS,
  );
});

test("the changes are the same however the two documents are written", () => {
  fc.assert(
    fc.property(unionFree, unionFree, (before, after) => {
      expect(said(diffOf(referenced(reversed(before)), referenced(after)))).toEqual(
        said(diffOf(echoing(before), echoing(after))),
      );
    }),
    SETTINGS,
  );
});

test("renaming path parameters changes nothing, even to each other's names", () => {
  const api = (names, schemas) =>
    documentOf({
      [`/kilns/{${names[0]}}/pots/{${names[1]}}`]: {
        get: {
          parameters: names.map((name, at) => ({ name, in: "path", schema: schemas[at] })),
          responses: { 200: json({}) },
        },
      },
    });
  const names = fc.uniqueArray(name, { minLength: 2, maxLength: 2 });
  fc.assert(
    fc.property(names, names, fc.tuple(schema, schema), (before, after, schemas) => {
      expect(said(diffOf(api(before, schemas), api(after, schemas)))).toEqual([]);
    }),
    SETTINGS,
  );
});

test("what breaks a request going forwards breaks a response going back", () => {
  const broken = (before, after, direction) =>
    diffOf(echoing(before), echoing(after))
      .changes.filter(({ rule, level }) => level === "breaking" && rule.startsWith(direction))
      .map(({ where }) => where.replace(/^.*body/, ""))
      .sort();
  fc.assert(
    fc.property(schema, schema, (a, b) => {
      expect(broken(b, a, "response")).toEqual(broken(a, b, "request"));
    }),
    SETTINGS,
  );
});

test("a value that a validator accepted and now refuses is never missed", () => {
  // Objects all declare the one property, because adding an optional one is compatible by convention.
  const { choice } = fc.letrec((tie) => ({
    choice: fc.oneof(
      { maxDepth: 2, depthIdentifier: "choice" },
      some({ type: fc.constantFrom("string", ["string", "null"]), maxLength: fc.nat(2) }),
      some({
        type: fc.constantFrom("integer", "number"),
        enum: fc.subarray([0, 1, 2], { minLength: 1 }),
        minimum: fc.nat(2),
      }),
      some({ type: fc.constant("array"), items: tie("choice"), minItems: fc.nat(1) }),
      fc.record({
        type: fc.constant("object"),
        properties: fc.record({ a: tie("choice") }),
        required: fc.subarray(["a"]),
      }),
      fc.record(
        { anyOf: fc.array(tie("choice"), { minLength: 1, maxLength: 3 }), maxLength: fc.nat(2) },
        { requiredKeys: ["anyOf"] },
      ),
    ),
  }));
  const scalars = [null, "", "a", "abc", 0, 1, 1.5, 2, 3, [], {}];
  const values = scalars.flatMap((value) => [value, [value], { a: value }]);
  const ajv = new Ajv({ strict: false, validateSchema: false });
  const nearby = fc.tuple(choice, choice, choice).map(([kept, a, b]) => [{ anyOf: [kept, a] }, { anyOf: [b, kept] }]);
  fc.assert(
    fc.property(nearby, ([before, after]) => {
      const [accepted, accepts] = [ajv.compile(before), ajv.compile(after)];
      fc.pre(values.some((value) => accepted(value) && !accepts(value)));
      const { changes } = diffOf(echoing(before), echoing(after));
      return changes.some(({ rule, level }) => level === "breaking" && rule.startsWith("request"));
    }),
    { ...SETTINGS, numRuns: 100 },
  );
});
