import { expect, test } from "vitest";
import { verdictsOf } from "@/e2e/fixtures/break-contract";
import { paginationStyle } from "./pagination-style";

const after = verdictsOf(paginationStyle, "GET /trees");

test.each([
  [
    "another name for the size",
    (it) => {
      it.parameters[0].name = "per_page";
    },
    "`per_page`, where other lists take `limit`",
  ],
  [
    "another way on",
    (it) => {
      it.parameters[1].name = "offset";
    },
    "by offset (`offset`), and other lists by cursor",
  ],
  ["a cursor named page", (it) => Object.assign(it.parameters[1], { name: "page", description: "A cursor." }), "pass"],
  ["a second way on", (it) => it.parameters.push({ name: "page", in: "query", schema: { type: "string" } }), "pass"],
  ["the only paged list", (_, document) => delete document.paths["/pickers"], "not-applicable"],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
