import { expect, test } from "vitest";
import { missesOf } from "./assertions";
import { Body } from "./body";
import { parseExactJson } from "./exact-json";

const missed = (expectation, text) =>
  missesOf(expectation, { status: 200, headers: {}, body: new Body(Buffer.from(text)), ms: 1 });

test.each([
  ['{"multipleOf":0.01}', "19.99", "19.991"],
  ['{"multipleOf":0.01}', "-1234567890123.45", "1234567890123.456"],
  ['{"multipleOf":2}', "9007199254740994", "9007199254740993"],
  ['{"const":9007199254740993}', "9007199254740993", "9007199254740992"],
  ['{"enum":[null,{"id":9007199254740993}]}', '{"id":9007199254740993}', '{"id":9007199254740992}'],
  ['{"uniqueItems":true}', "[9007199254740992,9007199254740993]", "[9007199254740993,9007199254740993]"],
  ['{"uniqueItems":true}', '[{"a":1},{"a":"1"}]', '[{"a":1,"b":2},{"b":2,"a":1.0}]'],
  ['{"maximum":9223372036854775807,"propertyNames":{"const":"a"}}', '{"a":1}', '{"b":1}'],
  ['{"format":"date"}', '"2028-02-29"', '"2027-02-29"'],
  ['{"format":"date-time"}', '"2027-01-31T23:00:00.5+01:00"', '"2027-01-31T27:00:00Z"'],
  ['{"format":"url"}', '"http://127.0.0.1:8080/a"', '"/a"'],
])("the schema %s takes %s and not %s", (text, right, wrong) => {
  const schema = parseExactJson(`{"additionalProperties":{"$ref":"#/$defs/it"},"$defs":{"it":${text}}}`);
  expect(missed({ schema }, `{"a/~b":${right}}`)).toEqual([]);
  expect(missed({ schema }, `{"a/~b":${wrong}}`)).toMatchObject([{ what: "schema at /a~1~0b" }]);
});

test("a path finds a key that has dots of its own", () => {
  const text = '{"@odata.count":3,"status":"ok","status.code":{"n":7}}';
  const paths = [
    { path: "@odata.count", exists: false },
    { path: "status.code.n", equals: 7 },
    { path: "status.length", equals: 2 },
  ];
  expect(missed({ paths }, text)).toEqual([{ what: "@odata.count", expected: "nothing", seen: "3" }]);
});
