const ref = (kind: string, name: string) => ({ $ref: `#/components/${kind}/${name}` });

const body = (description: string, schema: object, example: unknown) => ({
  description,
  content: { "application/json": { schema, example } },
});

const query = (name: string, description: string, schema: object) => ({ name, in: "query", description, schema });

const pageOf = (item: string) => ({
  type: "object",
  required: ["data", "nextCursor"],
  properties: {
    data: { type: "array", items: ref("schemas", item) },
    nextCursor: { type: ["string", "null"], description: "Pass as `cursor` for the next page; null on the last." },
  },
});

const PAGING = [
  query("limit", "How many items a page holds at most.", { type: "integer", minimum: 1, maximum: 100, default: 20 }),
  query("cursor", "The `nextCursor` of the page before.", { type: "string" }),
  query("fields", "Comma-separated names of the fields to return, besides the required ones.", { type: "string" }),
];
const TREE_ID = {
  name: "treeId",
  in: "path",
  required: true,
  description: "The `id` from the list of trees.",
  schema: { type: "string" },
};
const ERRORS = { "4XX": ref("responses", "Problem"), "429": ref("responses", "Problem") };

export const TREES = [
  { id: "t-101", species: "apple", variety: "Egremont Russet", planted: "2014-03-08" },
  { id: "t-102", species: "pear", variety: "Conference", planted: "2016-11-19" },
  { id: "t-103", species: "plum", variety: "Victoria", planted: "2019-02-23" },
];
export const HARVESTS = [
  { id: "h-1", treeId: "t-101", picked: "2026-10-02", kilograms: 41.5 },
  { id: "h-2", treeId: "t-102", picked: "2026-09-21", kilograms: 28 },
];

export const orchardContract = {
  openapi: "3.1.0",
  info: {
    title: "Orchard",
    version: "1.0.0",
    description: "A sample API that comes with Assay: fruit trees and their harvests.",
  },
  servers: [{ url: "/v1" }],
  paths: {
    "/capabilities": {
      get: {
        operationId: "getCapabilities",
        tags: ["meta"],
        summary: "Learn what this API offers and where its contract is",
        responses: {
          "200": body(
            "The API's name and the address of its contract.",
            {
              type: "object",
              required: ["name", "contract"],
              properties: { name: { type: "string" }, contract: { type: "string" } },
            },
            { name: "Orchard", contract: "/openapi.json" },
          ),
          ...ERRORS,
        },
      },
    },
    "/trees": {
      get: {
        operationId: "listTrees",
        tags: ["trees"],
        summary: "List the orchard's trees, oldest planting first",
        parameters: [...PAGING, query("species", "Keep only trees of this kind of fruit.", ref("schemas", "Species"))],
        responses: {
          "200": body("A page of trees.", pageOf("Tree"), { data: TREES.slice(0, 1), nextCursor: null }),
          ...ERRORS,
        },
      },
    },
    "/trees/{treeId}": {
      get: {
        operationId: "getTree",
        tags: ["trees"],
        summary: "Read one tree's variety and planting date",
        parameters: [TREE_ID],
        responses: { "200": body("The tree.", ref("schemas", "Tree"), TREES[0]), ...ERRORS },
      },
    },
    "/trees/{treeId}/harvests": {
      get: {
        operationId: "listHarvests",
        tags: ["harvests"],
        summary: "List what was picked from a tree, newest first",
        parameters: [
          TREE_ID,
          ...PAGING,
          query("since", "Keep only what was picked on or after this day.", { type: "string", format: "date" }),
        ],
        responses: {
          "200": body("A page of harvests.", pageOf("Harvest"), { data: HARVESTS.slice(0, 1), nextCursor: null }),
          ...ERRORS,
        },
      },
      post: {
        operationId: "createHarvest",
        tags: ["harvests"],
        summary: "Record the weight of fruit picked from a tree",
        security: [{ grower: [] }],
        parameters: [
          TREE_ID,
          {
            name: "Idempotency-Key",
            in: "header",
            description: "A retry with the same key records nothing new.",
            schema: { type: "string" },
          },
        ],
        requestBody: {
          required: true,
          ...body("What was picked, and when.", ref("schemas", "Harvest"), { picked: "2026-10-02", kilograms: 41.5 }),
        },
        responses: { "201": body("The harvest as recorded.", ref("schemas", "Harvest"), HARVESTS[0]), ...ERRORS },
      },
    },
  },
  components: {
    securitySchemes: { grower: { type: "http", scheme: "bearer" } },
    responses: {
      Problem: {
        description: "What was wrong with the request.",
        content: {
          "application/problem+json": {
            schema: {
              type: "object",
              required: ["status", "detail"],
              properties: { status: { type: "integer" }, detail: { type: "string" } },
            },
            example: { status: 404, detail: "There is no tree t-999." },
          },
        },
      },
    },
    schemas: {
      Species: { type: "string", enum: ["apple", "pear", "plum"] },
      Tree: {
        type: "object",
        required: ["id", "species"],
        properties: {
          id: { type: "string" },
          species: ref("schemas", "Species"),
          variety: { type: "string" },
          planted: { type: "string", format: "date" },
        },
      },
      Harvest: {
        type: "object",
        required: ["id", "picked", "kilograms"],
        properties: {
          id: { type: "string", readOnly: true },
          treeId: { type: "string", readOnly: true },
          picked: { type: "string", format: "date" },
          kilograms: { type: "number", minimum: 0 },
        },
      },
    },
  },
};
