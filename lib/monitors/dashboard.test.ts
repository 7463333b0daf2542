import { expect, it } from "vitest";
import { dashboardPath, filterFrom } from "./dashboard";

it("reads back the filter that it wrote into an address", () => {
  const filter = { view: "down", q: "a&b=c #1", tag: "é", kind: "grade", sort: "name", page: 3 } as const;
  const { searchParams } = new URL(dashboardPath(filter), "http://assay.test");
  expect(filterFrom(Object.fromEntries(searchParams))).toEqual(filter);
});

it("passes over what makes no sense", () => {
  expect(dashboardPath(filterFrom({ view: "sideways", page: "-1", q: ["\0 "], sort: "" }))).toBe("/dashboard");
});
