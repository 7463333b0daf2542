import { expect, it } from "vitest";
import { selectOperations } from "./operation-rows";

const operations = [
  { method: "GET", path: "/pets", summary: "List the pets", tags: ["pets"], readiness: 80, live: "verified" },
  { method: "POST", path: "/pets/new", tags: ["pets", "writes"], readiness: null },
  { method: "GET", path: "/owners", tags: [], readiness: 0, live: "contradicted" },
];

const paths = (query) => selectOperations(operations, { search: "", tag: "", ...query }).map(({ path }) => path);

it("needs every word of a search, in any case and order", () => {
  expect(paths({ search: " PETS  get " })).toEqual(["/pets"]);
  expect(paths({ search: ".*" })).toEqual([]);
});

it("filters by a whole tag", () => {
  expect(paths({ tag: "writes" })).toEqual(["/pets/new"]);
  expect(paths({ tag: "pet" })).toEqual([]);
});

it("sorts what has no value last in both directions, and leaves its input alone", () => {
  expect(paths({ sort: { key: "readiness", descending: false } })).toEqual(["/owners", "/pets", "/pets/new"]);
  expect(paths({ sort: { key: "readiness", descending: true } })).toEqual(["/pets", "/owners", "/pets/new"]);
  expect(paths({ sort: { key: "live", descending: false } })).toEqual(["/owners", "/pets", "/pets/new"]);
  expect(paths({})).toEqual(["/pets", "/pets/new", "/owners"]);
});
