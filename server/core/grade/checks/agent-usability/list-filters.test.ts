import { expect, test } from "vitest";
import { verdictsOf } from "@/e2e/fixtures/break-contract";
import { listFilters } from "./list-filters";

const after = verdictsOf(listFilters, "GET /trees");

test.each([
  ["$filter", (it) => Object.assign(it.parameters[2], { name: "$filter", description: "An option." }), "pass"],
  [
    "filter[name]",
    (it) => Object.assign(it.parameters[2], { name: "filter[name]", description: "An option." }),
    "pass",
  ],
  ["q", (it) => Object.assign(it.parameters[2], { name: "q", description: "An option." }), "pass"],
  ["species", (it) => Object.assign(it.parameters[2], { name: "species", description: "An option." }), "pass"],
  [
    "sort",
    (it) => Object.assign(it.parameters[2], { name: "sort", description: "An option." }),
    "no parameter filters",
  ],
  [
    "order_by",
    (it) => Object.assign(it.parameters[2], { name: "order_by", description: "An option." }),
    "no parameter filters",
  ],
  [
    "api-version",
    (it) => Object.assign(it.parameters[2], { name: "api-version", description: "An option." }),
    "no parameter filters",
  ],
  [
    "format",
    (it) => Object.assign(it.parameters[2], { name: "format", description: "An option." }),
    "no parameter filters",
  ],
  [
    "expand",
    (it) => Object.assign(it.parameters[2], { name: "expand", description: "An option." }),
    "no parameter filters",
  ],
  [
    "api_key",
    (it) => Object.assign(it.parameters[2], { name: "api_key", description: "An option." }),
    "no parameter filters",
  ],
  [
    "a header",
    (it) => {
      it.parameters[2].in = "header";
    },
    "no parameter filters",
  ],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
