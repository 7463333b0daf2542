import { expect, test } from "vitest";
import { contractOf } from "@/e2e/fixtures/contract";

const withSchemas = (schemas, files) => contractOf({ openapi: "3.1.0", components: { schemas } }, files);
const brokenIn = (contract) => contract.brokenReferences().map(({ node, cause }) => `${cause} ${node.pointer}`);
const nowhere = () => ({ $ref: "#/nowhere" });

test("data and extensions hold no references, but properties with their names do", () => {
  const data = { example: nowhere(), default: nowhere(), const: nowhere(), enum: [nowhere()], "x-a": nowhere() };
  const properties = { $ref: { type: "string" }, example: nowhere(), "x-b": nowhere() };
  expect(brokenIn(withSchemas({ A: { ...data, examples: [nowhere()], properties } }))).toEqual([
    "missing /components/schemas/A/properties/example",
    "missing /components/schemas/A/properties/x-b",
  ]);
});

test("a circle of bare references is broken, and what merely leads to a broken one is not", () => {
  const to = (name) => ({ $ref: `#/components/schemas/${name}` });
  const contract = withSchemas({ A: to("B"), B: to("A"), C: to("A"), D: { items: to("D") } });
  expect(brokenIn(contract)).toEqual(["missing /components/schemas/A", "missing /components/schemas/B"]);
});

test.each([
  ["percent-encoding", { $ref: "#/components/schemas/a%20b~1c" }],
  ["a bare percent sign", { $ref: "#/components/schemas/100%" }],
  ["a pointer through a reference", { $ref: "#/components/schemas/Alias/items" }],
  ["an anchor", { $ref: "#here" }],
  ["an $id", { $ref: "https://schemas.example/leaf" }],
  ["a relative $id", { $id: "https://schemas.example/other", $ref: "leaf" }],
  ["a pointer within an $id", { $id: "urn:own", $ref: "#/$defs/a", $defs: { a: { title: "found" } } }],
  ["a pointer that ignores its $id", { $id: "urn:own", $ref: "#/components/schemas/100%" }],
  ["another file, and back", { $ref: "parts/a.yaml#/A" }],
])("resolves %s", (_name, Subject) => {
  const found = { title: "found" };
  const schemas = {
    Subject,
    "a b/c": found,
    "100%": found,
    Alias: { $ref: "#/components/schemas/List" },
    List: { items: found },
    Anchored: { $anchor: "here", ...found },
    Identified: { $id: "https://schemas.example/leaf", ...found },
  };
  const contract = withSchemas(schemas, { "parts/a.yaml": "A: { $ref: '../openapi#/components/schemas/List/items' }" });
  expect(contract.root.get("components").get("schemas").get("Subject").resolve().text("title")).toBe("found");
  expect(brokenIn(contract)).toEqual([]);
});

test("a pointer through itself, or to what objects inherit, is missing", () => {
  const contract = withSchemas({ A: { $ref: "#/components/schemas/A/x" }, B: { $ref: "#/constructor" } });
  expect(brokenIn(contract)).toEqual(["missing /components/schemas/A", "missing /components/schemas/B"]);
});

test("only the parts of another file that are reached count", () => {
  const contract = withSchemas({ A: { $ref: "a.json#/A" } }, { "a.json": { A: { items: nowhere() }, B: nowhere() } });
  expect(brokenIn(contract)).toEqual(["missing /A/items"]);
});
