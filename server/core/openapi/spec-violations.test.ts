import { expect, test } from "vitest";
import { contractOf } from "@/e2e/fixtures/contract";
import { specViolations } from "./spec-violations";

const VERSIONS = ["2.0", "3.0.3", "3.1.0", "3.2.0"];
const GET = "/paths/~1a/get";

function documentOf(version, operation = {}, rest = {}) {
  return {
    [version === "2.0" ? "swagger" : "openapi"]: version,
    info: { title: "A", version: "1", contact: { email: "not an address", url: "a b" } },
    paths: { "/a": { get: { responses: { 200: { description: "Fine." } }, ...operation } } },
    ...rest,
  };
}

const violationsOf = (document, files) =>
  specViolations(contractOf(document, files)).map(({ node, message }) => [node.pointer, message]);

const parameter = (version, fields) => ({
  parameters: [{ name: "a", in: "query", ...(version === "2.0" ? { type: "string" } : { schema: {} }), ...fields }],
});

test.each(VERSIONS)("a sound %s document has none, whatever its formats", (version) => {
  expect(violationsOf(documentOf(version, parameter(version)))).toEqual([]);
});

test.each(VERSIONS)("in %s one mistake is one violation, at its place", (version) => {
  const mistakes = [
    [parameter(version, { in: "url" }), "/parameters/0/in", /must be .*"query".*, not "url"/],
    [parameter(version, { in: undefined }), "/parameters/0", /must have "in"/],
    [parameter(version, { in: "path" }), "/parameters/0", /must have "required"/],
    [parameter(version, { name: undefined, names: "a" }), "/parameters/0/names", /did you mean "name"/],
    [{ parameters: [null] }, "/parameters/0", /must be an object, not null/],
    [{ responses: {} }, "/responses", /must not be empty/],
    [{ responses: { 200: { description: 1 } } }, "/responses/200/description", /must be a string, not 1/],
    [{ $ref: "#/info", responses: undefined }, "", /does not allow a \$ref/],
  ];
  for (const [operation, place, message] of mistakes) {
    expect(violationsOf(documentOf(version, operation))).toEqual([[GET + place, expect.stringMatching(message)]]);
  }
});

test.each(VERSIONS.slice(1))("in %s a fault in one field does not make its neighbours unknown", (version) => {
  expect(violationsOf(documentOf(version, parameter(version, { style: "label", explode: true, example: 1 })))).toEqual([
    [`${GET}/parameters/0/style`, expect.stringContaining('not "label"')],
  ]);
});

test("a fault deep in a 3.0 schema is reported there alone", () => {
  const schemas = { A: { allOf: [{ properties: { valueOf: { items: { type: "text" } } } }] } };
  expect(violationsOf(documentOf("3.0.3", {}, { components: { schemas } }))).toEqual([
    ["/components/schemas/A/allOf/0/properties/valueOf/items/type", expect.stringContaining('not "text"')],
  ]);
});

test("a repeated item is found whatever the order of its keys", () => {
  const tags = [{ name: "a", description: "A" }, { name: "b" }, { description: "A", name: "a" }];
  expect(violationsOf(documentOf("3.0.3", {}, { tags }))).toEqual([
    ["/tags/2", 'Item 2 of "tags" repeats an earlier item.'],
  ]);
});

test.each(VERSIONS)("in %s a part in another file is judged once, as what refers to it", (version) => {
  const responses = { 200: { $ref: "parts.json#/Fine" }, 201: { $ref: "parts.json#/Fine" } };
  const files = { "parts.json": { Fine: { description: [] }, Unused: 1 } };
  expect(violationsOf(documentOf(version, { responses }), files)).toEqual([
    ["/Fine/description", '"description" must be a string, not an array.'],
  ]);
});

test("unquoted versions in YAML are read as the text that was typed", () => {
  expect(violationsOf("swagger: 2.0\ninfo: { title: A, version: 1.0 }\npaths: {}")).toEqual([]);
  expect(violationsOf("openapi: 3.0\ninfo: { title: A, version: 1.0 }\npaths: {}")).toEqual([
    ["/openapi", '"openapi" must be a version of three numbers, such as 3.0.0, not "3.0".'],
  ]);
});
