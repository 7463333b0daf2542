import { expect, test } from "vitest";
import { BROKEN, jsonBody, objectWith, verdictsOf } from "@/e2e/fixtures/break-contract";
import { examples } from "./examples";

const after = verdictsOf(examples, "GET /trees/{treeId}");
const TEXT = { type: "string" };
const SHOWN = { type: "string", example: "quince" };

test.each([
  [
    "no example",
    (it) => {
      it.responses[200] = jsonBody(objectWith({ id: TEXT }));
    },
    "The 200 response has no example",
  ],
  [
    "a placeholder",
    (it) => {
      it.responses[200] = jsonBody(objectWith({ id: TEXT }), { example: { id: "string" } });
    },
    "has no example",
  ],
  [
    "a property named example",
    (it) => {
      it.responses[200] = jsonBody(objectWith({ example: TEXT }));
    },
    "has no example",
  ],
  [
    "one property of four",
    (it) => {
      it.responses[200] = jsonBody(objectWith({ a: SHOWN, b: TEXT, c: TEXT, d: TEXT }));
    },
    "has no example",
  ],
  [
    "nested properties",
    (it) => {
      it.responses[200] = jsonBody(objectWith({ data: { items: objectWith({ a: SHOWN, b: TEXT }) } }));
    },
    "pass",
  ],
  [
    "named examples",
    (it) => {
      it.responses[200] = jsonBody(objectWith({ id: TEXT }), { examples: { one: { value: { id: "t_1" } } } });
    },
    "pass",
  ],
  [
    "an exchange in an extension",
    (it) => {
      it.responses[200] = { ...jsonBody(objectWith({ id: TEXT })), "x-example": { id: "t_1" } };
    },
    "pass",
  ],
  [
    "a lone value",
    (it) => {
      it.responses[200] = jsonBody(TEXT);
    },
    "not-applicable",
  ],
  [
    "a broken schema",
    (it) => {
      it.responses[200] = jsonBody(BROKEN);
    },
    "inconclusive",
  ],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
