import { expect, test } from "vitest";
import { jsonBody, verdictsOf } from "@/e2e/fixtures/break-contract";
import { fieldSelection } from "./field-selection";

const after = verdictsOf(fieldSelection, "GET /trees");

test.each([
  ["$select", (it) => Object.assign(it.parameters[3], { name: "$select", description: "An option." }), "pass"],
  [
    "fields[trees]",
    (it) => Object.assign(it.parameters[3], { name: "fields[trees]", description: "An option." }),
    "pass",
  ],
  ["opt_fields", (it) => Object.assign(it.parameters[3], { name: "opt_fields", description: "An option." }), "pass"],
  ["readMask", (it) => Object.assign(it.parameters[3], { name: "readMask", description: "An option." }), "pass"],
  [
    "expand",
    (it) => Object.assign(it.parameters[3], { name: "expand", description: "An option." }),
    "no parameter chooses",
  ],
  [
    "search_fields",
    (it) => Object.assign(it.parameters[3], { name: "search_fields", description: "An option." }),
    "no parameter chooses",
  ],
  [
    "items with no fields",
    (it) => Object.assign(it, { parameters: [], responses: { 200: jsonBody({ items: { type: "string" } }) } }),
    "not-applicable",
  ],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
