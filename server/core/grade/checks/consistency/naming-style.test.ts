import { expect, test } from "vitest";
import { verdictsOf } from "@/e2e/fixtures/break-contract";
import { namingStyle } from "./naming-style";

const after = verdictsOf(namingStyle, "GET /trees");

test.each([
  [
    "an odd parameter",
    (it) =>
      it.parameters.push(
        { name: "planted_after", in: "query", schema: { type: "string" } },
        { name: "plantedBefore", in: "query", schema: { type: "string" } },
      ),
    "camelCase, unlike `planted_after`",
  ],
  [
    "an odd property of the items",
    (_, { components }) => {
      components.schemas.Tree.properties.root_depth = {};
    },
    "unlike `root_depth`",
  ],
  [
    "a tie, which goes to the first style by name",
    (it) => it.parameters.unshift({ name: "planted_after", in: "query", schema: { type: "string" } }),
    "camelCase, unlike `planted_after`",
  ],
  [
    "names that standards spell",
    (it) =>
      it.parameters.push(
        { name: "access_token", in: "query", schema: { type: "string" } },
        { name: "$orderby", in: "query", schema: { type: "string" } },
        { name: "api-version", in: "query", schema: { type: "string" } },
      ),
    "pass",
  ],
])("%s", (_, change, expected) => {
  expect(after(change)).toContain(expected);
});
