import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { get, specOf } from "@/e2e/fixtures/notes-api";
import { readIterationData } from "./data";
import { suiteJsonSchema } from "./format";
import { parseSuite } from "./parse";

const parse = (text) => parseSuite(Buffer.from(text), "s");
const expecting = (expectation) => specOf([get("a", "/", expectation)]);
const yaml = (fields) =>
  `$type: PinnedSpec\nname: n\nversion: 1\nrequirements:\n- id: a\n  kind: endpoint\n  method: GET\n  path: /\n${fields}`;

test.each([
  [specOf([]), /requirements \(line 5\): must not be empty/],
  [specOf([get("a", "/"), get("a", "/")]), /repeats the id "a"/],
  [specOf([{ id: "a", kind: "probe" }]), /"probe" belongs to api.qa/],
  [specOf([{ id: "a", kind: "endpont" }]), /unknown kind "endpont"/],
  [specOf([get("a", "/", {}, { appliesWhen: {} })]), /"appliesWhen" belongs/],
  [expecting({ staus: 201 }), /line 12.*"staus"; the nearest known one is "status"/],
  [expecting({ status: "200" }), /without quotes/],
  [expecting({ paths: [{ path: "a" }] }), /has no test/],
  [expecting({ paths: [{ path: "a", equal: 1 }] }), /nearest known one is "equals"/],
  [expecting({ paths: [{ path: "a[0].b", exists: false }] }), /must be dotted/],
  [expecting({ paths: [{ path: "$.a", exists: false }] }), /must be dotted/],
  [expecting({ headers: { etag: {} } }), /has no test/],
  [expecting({ schema: { requird: ["a"] } }), /nearest known one is "required"/],
  [expecting({ schema: { properties: { id: "string" } } }), /stands where a schema should/],
  [expecting({ schema: { items: null } }), /stands where a schema should/],
  [expecting({ schema: { format: "datetime" } }), /nearest known one is "date-time"/],
  [expecting({ schema: { type: "strng" } }), /strng/],
  [
    expecting({ status: 201 }).replace('"status": 201', '"status": 201,\n"st\\u0061tus": 200'),
    /repeats the key "status" at line 13/,
  ],
  [yaml("  expect: { status: 201 }\n  expect: {}\n"), /repeats a key at line 10/],
  [yaml("  expect: {}\n  body:\n    id: {{id}}\n"), /quotes around the \{\{variable\}\} at line 11/],
  [yaml("  expect:\n"), /expect \(line 9\)/],
])("refuses a file that could pass unseen: %#", (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test("YAML keeps as text what JSON would not call a number", () => {
  expect(parse(yaml("  expect: {}\n  body: [01234, 0x1F, .inf, 1.5, -3]\n")).requirements[0].body).toEqual([
    "01234",
    "0x1F",
    ".inf",
    1.5,
    -3,
  ]);
});

test("the published JSON Schema is the format's (npx tsx scripts/suite-schema.ts writes it)", () => {
  const published = JSON.parse(readFileSync(new URL("../../../public/suite.schema.json", import.meta.url), "utf8"));
  const validate = new Ajv2020({ strict: false }).compile(published);
  expect(published).toEqual(suiteJsonSchema());
  expect(validate(JSON.parse(expecting({ headers: { etag: "a", age: { lt: 5 } } })))).toBe(true);
  expect(validate(JSON.parse(expecting({ staus: 200 })))).toBe(false);
});

const rowsIn = (text, name = "rows.csv") => readIterationData(Buffer.from(text), name).rows;

test.each([
  'name,n\n"Café, x",1\nb,02',
  '\ufeffname,n\r\n"Café, x",1\r\n\r\n,\r\nb,02\r\n',
  "\nname;n;;\nCafé, x;1;;\nb;02;;\n",
  "sep=;\nname;n\nCafé, x;1\nb;02",
  "name\tn\rCafé, x\t1\rb\t02",
  '"name", "n"\n"Café, x", "1"\nb, 02',
])("reads a CSV as spreadsheets save it: %j", (text) => {
  expect(rowsIn(text)).toEqual([
    { name: "Café, x", n: "1" },
    { name: "b", n: "02" },
  ]);
});

test.each([
  ["", "rows.csv", /has no rows/],
  ["a,b\n", "rows.csv", /has no rows/],
  ["[]", "rows.json", /has no rows/],
  ["[{},\n3]", "rows.json", /Row 2 .*line 2/],
  ['[{"a":1,"a":2}]', "rows.json", /repeats the key/],
  ["a,a\n1,2", "rows.csv", /two columns named "a"/],
  ["a,b;c\n1,2;3", "rows.csv", /commas and semicolons/],
  ["a,b\n1", "rows.csv", /Line 2 .* 1 of the header's 2/],
  ["Title\na,b\n1,2", "rows.csv", /Line 2 .* column 2/],
  ['a\n"open', "rows.csv", /not valid CSV/],
  [Buffer.from("a\ncafé", "latin1"), "rows.csv", /not UTF-8/],
])("refuses the data %j", (text, name, message) => {
  expect(() => rowsIn(text, name)).toThrow(message);
});
