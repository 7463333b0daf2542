import { expect, test } from "vitest";
import { contractOf } from "@/e2e/fixtures/contract";
import { healthyContract } from "@/e2e/fixtures/healthy-contract";
import { outcomesOf } from "@/e2e/fixtures/judge";
import { toolOperations } from "../site/tool-operations";
import { documentChecks } from "./document-checks";

const verdicts = (check, document) => Object.values(outcomesOf(check, document)).map(({ verdict }) => verdict);

/** For each check that fails, the operations that it fails. */
const failuresOf = (document) =>
  Object.fromEntries(
    documentChecks
      .map((check) => {
        const failed = Object.entries(outcomesOf(check, document)).filter(([, { verdict }]) => verdict === "fail");
        return [check.id, failed.map(([label]) => label)];
      })
      .filter(([, labels]) => labels.length > 0),
  );

test.each(documentChecks)("the healthy contract passes $id", (check) => {
  expect(verdicts(check, healthyContract()).filter((verdict) => verdict !== "not-applicable")).toContain("pass");
  expect(verdicts(check, healthyContract())).not.toContain("fail");
});

test("parameters count when they come from the path item, through a reference", () => {
  const document = healthyContract();
  const trees = document.paths["/trees"];
  const [limit, ...others] = trees.get.parameters;
  document.components.parameters = { Limit: limit };
  trees.parameters = [{ $ref: "#/components/parameters/Limit" }, ...others];
  delete trees.get.parameters;
  expect(failuresOf(document)).toEqual({});
});

function* referencesIn(value) {
  if (typeof value !== "object" || value === null) return;
  if (value.$ref) yield value;
  for (const member of Object.values(value)) yield* referencesIn(member);
}

test("a broken reference, wherever it is, fails one check only", () => {
  const count = [...referencesIn(healthyContract())].length;
  expect(count).toBeGreaterThan(5);
  for (let index = 0; index < count; index++) {
    const document = healthyContract();
    [...referencesIn(document)][index].$ref += "Typo";
    expect(failuresOf(document)).toEqual({ "refs-resolve": [""] });
  }
});

test("Swagger 2.0 is judged like any other version", () => {
  const responses = { 200: { description: "Rows.", schema: { type: "array", items: { type: "object" } } } };
  const document = {
    swagger: "2.0",
    info: { title: "Depot", version: "1" },
    produces: ["application/xml", "application/json"],
    paths: {
      "/trams": { get: { parameters: [{ name: "per_page", in: "query", type: "integer", default: 30 }], responses } },
      "/sheds": { get: { responses } },
    },
  };
  const failures = failuresOf(document);
  expect(failures).toMatchObject({
    "list-limit": ["GET /sheds"],
    "list-default-limit": ["GET /sheds"],
    "error-responses": ["GET /sheds", "GET /trams"],
  });
  for (const id of ["spec-valid", "success-schema", "typed-parameters"]) expect(failures).not.toHaveProperty(id);
});

test("YAML with merged responses and bare status codes is judged as it was meant", () => {
  const failures = failuresOf(`
openapi: 3.0.3
info: { title: Tides, version: 2025-01-31 }
x-refusals: &refusals
  404: { description: No such port. }
paths:
  /tides/next:
    get:
      responses:
        <<: *refusals
        200:
          description: The next tide.
          content: { application/json: { schema: { properties: { height: { type: number } } } } }
`);
  for (const id of ["spec-valid", "success-schema", "error-responses"]) expect(failures).not.toHaveProperty(id);
});

test("an MCP server's tools are judged where a check has a meaning for them", () => {
  const limit = { type: "integer", default: 20, description: "How many to return." };
  const operations = toolOperations(
    [
      { name: "list_trees", description: "Gives the standing trees.", inputSchema: { properties: { limit } } },
      { name: "orchard_search_pickers", description: "TODO", inputSchema: { properties: { query: {} } } },
      { name: "fell_tree", description: "Records that a tree is gone.", inputSchema: {} },
    ],
    "https://orchard.example/mcp",
  );
  const failed = (id) =>
    documentChecks
      .find((check) => check.id === id)
      .run({ contract: undefined, operations, site: undefined })
      .flatMap(({ operation, outcome }) => (outcome.verdict === "fail" ? operation.path : []));
  for (const id of ["list-limit", "operation-described", "typed-parameters", "parameters-described"]) {
    expect(failed(id)).toEqual(["orchard_search_pickers"]);
  }
  expect(failed("list-filters")).toEqual(["list_trees"]);
  expect([...failed("error-responses"), ...failed("success-schema")]).toEqual([]);
});

test("no check throws, whatever stands in place of a member", () => {
  const holders = function* (value) {
    for (const [key, member] of Object.entries(value)) {
      yield [value, key];
      if (typeof member === "object") yield* holders(member);
    }
  };
  const document = healthyContract();
  const junk = [null, 7, "x", [], [null], {}, true];
  const places = [...holders(document.paths["/trees"]), ...holders(document.components.schemas)];
  for (const [index, [holder, key]] of places.entries()) {
    const original = holder[key];
    for (const value of [null, junk[index % junk.length]]) {
      holder[key] = value;
      const contract = contractOf(document);
      const subject = { contract, operations: contract.operations, site: undefined };
      expect(() => documentChecks.map((check) => check.run(subject))).not.toThrow();
    }
    holder[key] = original;
  }
});
