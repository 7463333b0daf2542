import { expect, test } from "vitest";
import { canonicalJson } from "./canonical";

test("members are sorted by UTF-16 code unit, numbers are shortest, and only what must be is escaped", () => {
  const value = {
    "\ufb00": 1,
    "😀": 2,
    b: [1e21, 0.000001, 1e-7, -0, 4.5],
    a: 'é\u001f/"',
    10: null,
    9: undefined,
    1: true,
  };
  expect(canonicalJson(value)).toBe(
    '{"1":true,"10":null,"a":"é\\u001f/\\"","b":[1e+21,0.000001,1e-7,0,4.5],"😀":2,"\ufb00":1}',
  );
});

test("half a surrogate pair from a target does not stop a receipt", () => {
  expect(canonicalJson({ title: "a\ud800b" })).toBe('{"title":"a\ufffdb"}');
});
