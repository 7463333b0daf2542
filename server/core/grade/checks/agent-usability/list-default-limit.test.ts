import { expect, test } from "vitest";
import { verdictsOf } from "@/e2e/fixtures/break-contract";
import { listDefaultLimit } from "./list-default-limit";

const after = verdictsOf(listDefaultLimit, "GET /trees");
const described = (description) => (it) =>
  Object.assign(it.parameters[0], { description, schema: { type: "integer" } });

test.each([
  ["no limit", (it) => it.parameters.shift(), "no page-size parameter"],
  ["only a maximum", (it) => delete it.parameters[0].schema.default, "`limit` states no default"],
  [
    "a large default",
    (it) => {
      it.parameters[0].schema.default = 101;
    },
    "defaults to 101",
  ],
  [
    "a default of everything",
    (it) => {
      it.parameters[0].schema.default = -1;
    },
    "not a page size",
  ],
  [
    "a required limit",
    (it) => Object.assign(it.parameters[0], { required: true, schema: { type: "integer" } }),
    "pass",
  ],
  [
    "a default beside an integer or null",
    (it) =>
      Object.assign(it.parameters[0], { schema: { anyOf: [{ type: "integer" }, { type: "null" }], default: 50 } }),
    "pass",
  ],
  ["Between 1 and 500; the default is 10.", described("Between 1 and 500; the default is 10."), "pass"],
  ["Gives 25 items by default, and up to 500.", described("Gives 25 items by default, and up to 500."), "pass"],
  ["If not specified, at most 50 are returned.", described("If not specified, at most 50 are returned."), "pass"],
  ["Valeur par défaut : 30", described("Valeur par défaut : 30"), "pass"],
  ["每页数量，默认20", described("每页数量，默认20"), "pass"],
  ["Defaults to 1,000.", described("Defaults to 1,000."), "defaults to 1000"],
  [
    "By default all are returned. At most 50.",
    described("By default all are returned. At most 50."),
    "states no default",
  ],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
