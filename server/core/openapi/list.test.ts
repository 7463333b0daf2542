import { expect, test } from "vitest";
import { jsonBody, objectWith } from "@/e2e/fixtures/break-contract";
import { contractOf } from "@/e2e/fixtures/contract";

const TEXT = { type: "string" };
const COUNT = { type: "integer" };
const ITEMS = { type: "array", items: { type: "object" } };
const taking = (...names) => ({ parameters: names.map((name) => ({ name, in: "query", schema: {} })) });

function listOf(label, schema, members = {}) {
  const [method, path] = label.split(" ");
  const paths = { [path]: { [method.toLowerCase()]: { responses: { 200: jsonBody(schema) }, ...members } } };
  return contractOf({ openapi: "3.1.0", info: { title: "Kiln", version: "1" }, paths }).operations[0].list;
}

test.each([
  ["a bare array", "GET /pots", ITEMS, ""],
  ["an envelope", "GET /pots", objectWith({ data: ITEMS, has_more: { type: "boolean" }, url: TEXT }), "data"],
  ["allOf", "GET /pots", { allOf: [objectWith({ next: TEXT }), objectWith({ value: ITEMS })] }, "value"],
  [
    "a refined base",
    "GET /pots",
    { allOf: [objectWith({ data: { type: "object" } }), objectWith({ data: ITEMS })] },
    "data",
  ],
  ["a page with an id", "GET /pots", objectWith({ id: TEXT, items: ITEMS, nextPageToken: TEXT }), "items"],
  ["HAL", "GET /pots", objectWith({ _links: {}, _embedded: objectWith({ pots: ITEMS }) }), "_embedded.pots"],
  ["JSON:API", "GET /pots", objectWith({ data: ITEMS, included: ITEMS, meta: {} }), "data"],
  ["an XML wrapper", "GET /pots", objectWith({ PotList: objectWith({ Marker: TEXT, Items: ITEMS }) }), "PotList.Items"],
  ["a nullable array", "GET /pots", objectWith({ pots: { anyOf: [ITEMS, { type: "null" }] } }), "pots"],
  ["alternative arrays", "GET /pots", { anyOf: [ITEMS, { items: TEXT }] }, ""],
  ["a search", "POST /pots/search", objectWith({ hits: ITEMS, total: COUNT }), "hits"],
])("%s is a list", (_, label, schema, itemsPath) => {
  expect(listOf(label, schema)?.itemsPath.join(".")).toBe(itemsPath);
});

test.each([
  ["a resource with an array", "GET /pots/featured", objectWith({ id: TEXT, glazes: ITEMS })],
  ["a health report", "GET /health", objectWith({ status: TEXT, checks: ITEMS })],
  ["an order with its items", "GET /orders/{id}", objectWith({ status: TEXT, total: COUNT, items: ITEMS })],
  [
    "a resource that embeds a page",
    "GET /kiln",
    objectWith({ id: TEXT, pots: objectWith({ data: ITEMS, next: TEXT }) }),
  ],
  ["one JSON:API resource", "GET /pots/{id}", objectWith({ data: objectWith({ id: TEXT }), included: ITEMS })],
  ["a resource whose part is paged", "GET /firings/{ref}", objectWith({ sha: TEXT, files: ITEMS }), taking("page")],
  ["one resource in an array", "GET /pots/{potId}", ITEMS, { summary: "Get pot by id" }],
  [
    "the things that the caller names",
    "GET /prices",
    ITEMS,
    { parameters: [{ name: "symbols", in: "query", required: true }] },
  ],
  ["a count", "GET /pots/count", ITEMS, { summary: "Get the number of pots" }],
  ["a vector", "GET /position", { type: "array", items: { type: "number" } }],
  ["a file or a folder", "GET /contents", { oneOf: [ITEMS, objectWith({ name: TEXT })] }],
  ["a creating POST", "POST /pots", ITEMS, { operationId: "createPots", requestBody: jsonBody(ITEMS) }],
  ["a POST that says nothing", "POST /pots", ITEMS],
  ["a bulk read", "POST /pots/lookup", ITEMS, { requestBody: jsonBody(ITEMS) }],
  ["an action sent by GET", "GET /#Action=CreatePots", ITEMS, { operationId: "GET_CreatePots" }],
  ["a replacement", "PUT /pots", ITEMS],
  ["an unnamed read with no schema", "GET /pots", undefined],
])("%s is not a list", (_, label, schema, members = {}) => {
  expect(listOf(label, schema, members)).toBeUndefined();
});

test("a list is known by its name when it has no schema", () => {
  expect(listOf("GET /pots", undefined, { summary: "List the pots" })).toBeDefined();
});

test("a search takes its controls from its body", () => {
  const page = objectWith({ size: COUNT, number: COUNT });
  const requestBody = jsonBody(objectWith({ page, glaze: TEXT, fields: { type: "array" }, sort: TEXT }));
  expect(listOf("POST /pots", ITEMS, { requestBody })).toMatchObject({
    limit: { name: "size" },
    continuation: "number",
    filter: "glaze",
    fields: "fields",
  });
});

test.each([
  ["$top", "$skip", "$filter", "$select"],
  ["page[size]", "page[number]", "filter[glaze]", "fields[pots]"],
  ["MAX_RESULTS", "NextToken", "glaze", "Fields"],
])("%s and its kin are controls", (name, continuation, filter, fields) => {
  const list = listOf("GET /pots", ITEMS, taking("sort", "api-version", fields, filter, continuation, name));
  expect(list).toMatchObject({ limit: { name }, continuation, filter, fields });
});
