import { expect, test } from "vitest";
import { BROKEN, jsonBody, objectWith, verdictsOf } from "@/e2e/fixtures/break-contract";
import { listContinuation } from "./list-continuation";

const after = verdictsOf(listContinuation, "GET /trees");
const ITEMS = { type: "array", items: { type: "object" } };
const answering = (schema, headers?) => (it) => {
  it.parameters = [];
  it.responses[200] = { ...jsonBody(schema), headers };
};

test.each([
  ["no way on", answering(ITEMS), "documents no cursor"],
  ["a total", answering(objectWith({ data: ITEMS, total: { type: "integer" } })), "pass"],
  ["a next link set apart", answering(objectWith({ data: ITEMS, links: objectWith({ next: {} }) })), "pass"],
  ["a Link header", answering(ITEMS, { Link: {} }), "pass"],
  ["an envelope that is partly broken", answering({ allOf: [BROKEN, objectWith({ data: ITEMS })] }), "inconclusive"],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
