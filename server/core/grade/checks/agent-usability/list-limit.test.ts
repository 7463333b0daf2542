import { expect, test } from "vitest";
import { BROKEN, verdictsOf } from "@/e2e/fixtures/break-contract";
import { listLimit } from "./list-limit";

const after = verdictsOf(listLimit, "GET /trees");

test.each([
  ["no limit", (it) => it.parameters.shift(), "a list in `data`, and no parameter limits"],
  [
    "pageSize",
    (it) => {
      it.parameters[0].name = "pageSize";
    },
    "pass",
  ],
  [
    "$top",
    (it) => {
      it.parameters[0].name = "$top";
    },
    "pass",
  ],
  [
    "page[size]",
    (it) => {
      it.parameters[0].name = "page[size]";
    },
    "pass",
  ],
  [
    "per_page",
    (it) => {
      it.parameters[0].name = "per_page";
    },
    "pass",
  ],
  [
    "MaxResults",
    (it) => {
      it.parameters[0].name = "MaxResults";
    },
    "pass",
  ],
  [
    "max-keys",
    (it) => {
      it.parameters[0].name = "max-keys";
    },
    "pass",
  ],
  [
    "a price ceiling",
    (it) => {
      it.parameters = [
        { name: "maxPrice", in: "query", schema: { type: "integer" } },
        { name: "credit_limit", in: "query", schema: { type: "string" } },
      ];
    },
    "no parameter limits",
  ],
  [
    "a size that is a word",
    (it) => {
      it.parameters = [{ name: "size", in: "query", schema: { type: "string", enum: ["small"] } }];
    },
    "no parameter limits",
  ],
  [
    "a limit known by its description",
    (it) => {
      it.parameters = [
        { name: "amount", in: "query", schema: { type: "integer" }, description: "The number of trees to return." },
      ];
    },
    "pass",
  ],
  [
    "a broken parameter",
    (it) => {
      it.parameters = [BROKEN];
    },
    "inconclusive",
  ],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
