import { describe, expect, test } from "vitest";
import { contractOf } from "@/e2e/fixtures/contract";

const operationsOf = (document) => contractOf(document).operations;
const only = (operation, rest = {}) =>
  operationsOf({ openapi: "3.0.3", paths: { "/a": { get: operation } }, ...rest })[0];

describe("what is not a contract", () => {
  test.each([
    [" \n", /is empty/],
    ["<!doctype html><title>Docs</title>", /is an HTML page/],
    ["# Welcome\n\nSee the docs.", /no "openapi" or "swagger" field/],
    [{ name: "a-package" }, /no "openapi" or "swagger" version/],
    [[], /no "openapi" or "swagger" version/],
    [{ openapi: "banana", paths: {} }, /has openapi: "banana"/],
    [{ openapi: "3.10.0" }, /has openapi: "3.10.0"/],
    [{ swaggerVersion: "1.2" }, /Swagger 1\.x/],
    ["asyncapi: 3.0.0", /AsyncAPI/],
    [{ info: { _postman_id: "1" }, item: [] }, /Postman collection/],
    ['{\n"openapi": "3.0.3"\n"paths": {}}', /not valid JSON at line 3: comma expected/],
    ['{\n"openapi": "3.0.3",\n// note\n"paths": {}}', /not valid JSON at line 3/],
    ["openapi: 3.0.3\ninfo:\n\ttitle: a", /not valid YAML at line 3/],
    ["openapi: 3.0.3\ntags: [a\npaths: {}\n", /not valid YAML at line 3/],
    ["openapi: 3.0.3\ninfo:\n  x-a: [\n  ]\n  title: a: b\n", /not valid YAML at line 5/],
    ["openapi: 3.0.3\n---\nopenapi: 3.0.3", /line 2: the file holds more than one document/],
    [`{"openapi":"3.0.3","x":${"[".repeat(50_000)}${"]".repeat(50_000)}}`, /nested more than 256 levels/],
    ["openapi: 3.0.3\nx: &x [*x]", /nested more than 256 levels/],
    [
      `openapi: 3.0.3\nx0: &x0 [a]\n${Array.from({ length: 40 }, (_, n) => `x${n + 1}: &x${n + 1} [*x${n}, *x${n}]`).join("\n")}`,
      /aliases that multiply/,
    ],
  ])("case %#", (document, message) => {
    expect(() => contractOf(document)).toThrow(
      expect.objectContaining({ code: "not-a-contract", message: expect.stringMatching(message) }),
    );
  });
});

describe("YAML as people type it", () => {
  const typed = `openapi: 3.0
info: { title: Tides, version: 1.10 }
x-shared: &shared
  404: { description: None. }
paths:
  /tides:
    get:
      summary: replaced
      summary: "High
      water"
      description: |
        {
        }
      tags: [
        NO, 2026-03-01
      ]
      x-token: {{token}}
      responses:
        <<: *shared
        200: { description: Fine. }
---
`;

  test.each([
    ["as it is", typed],
    ["saved on Windows", `\ufeff${typed.replaceAll("\n", "\r\n")}`],
  ])("%s", (_name, text) => {
    const { dialect, version, operations, root } = contractOf(text);
    expect([dialect, version]).toEqual(["3.0", "1.10"]);
    expect(operations).toMatchObject([
      {
        summary: "High water",
        description: "{\n}\n",
        tags: ["NO", "2026-03-01"],
        responses: [{ status: "200" }, { status: "404" }],
      },
    ]);
    const pointers = ["200", "404"].map((status) => `/paths/~1tides/get/responses/${status}`);
    expect([...root.source.linesOf(pointers).values()]).toEqual([20, 18]);
  });

  test("in flow style", () => {
    expect(operationsOf("{swagger: 2.0, paths: {/a: {get: {}}}}")).toMatchObject([{ label: "GET /a" }]);
  });
});

describe("operations", () => {
  test("are ordered, and none is lost to a malformed part", () => {
    const broken = {
      parameters: { name: "a" },
      responses: [],
      tags: "a",
      security: 1,
      servers: [null],
      requestBody: 1,
    };
    const paths = {
      "/b": { put: broken, get: null, parameters: [null, 1] },
      "/a": { POST: {} },
      "/c": null,
      "x-a": { get: {} },
    };
    expect(operationsOf({ openapi: "3.1.0", paths }).map(({ label }) => label)).toEqual([
      "POST /a",
      "GET /b",
      "PUT /b",
    ]);
  });

  test("include those of a referenced path item, and 3.2's further methods", () => {
    const paths = { "/a": { $ref: "#/components/pathItems/A", query: {}, additionalOperations: { COPY: {} } } };
    const operations = operationsOf({
      openapi: "3.2.0",
      paths,
      components: { pathItems: { A: { summary: "S", get: {} } } },
    });
    expect(operations.map(({ label, summary }) => label + summary)).toEqual(["COPY /aS", "GET /aS", "QUERY /aS"]);
  });

  test("override their path item's parameters, and say what did not resolve", () => {
    const parameters = [{ name: "x-id", in: "header" }, { $ref: "#/components/parameters/Page" }];
    const get = {
      parameters: [{ name: "X-Id", in: "header", required: true, examples: { a: { value: 1 } } }, { $ref: "#/none" }],
      requestBody: { $ref: "#/none" },
      responses: { "4xx": { $ref: "#/none" }, "x-note": {} },
    };
    const components = {
      parameters: { Page: { name: "page", in: "query", content: { "text/plain": { schema: {} } } } },
    };
    expect(operationsOf({ openapi: "3.0.3", paths: { "/a": { parameters, get } }, components })[0]).toMatchObject({
      parameters: [
        { name: "X-Id", required: true, style: "simple", explode: false, examples: [1] },
        { name: "page", style: "form", explode: true, schema: { value: {} } },
      ],
      unresolved: ["parameters", "requestBody"],
      responses: [{ status: "4XX", unresolved: true }],
    });
  });

  test("inherit security and servers", () => {
    const servers = [
      { url: "https://{region}.example/{v}", variables: { region: { default: "eu" }, v: { default: 2 } } },
    ];
    const root = { security: [{ key: [] }, {}], servers };
    expect(only({}, root)).toMatchObject({ security: [["key"], []], servers: ["https://eu.example/2"] });
    expect(only({ security: [], servers: [{ url: "/v1" }] }, root)).toMatchObject({ security: [], servers: ["/v1"] });
    expect(only({}).servers).toEqual(["/"]);
  });
});

describe("Swagger 2.0", () => {
  const swagger = (post, rest) => operationsOf({ swagger: "2.0", paths: { "/a": { post } }, ...rest })[0];

  test.each([
    [
      { host: "a.example", basePath: "/v2", schemes: ["http", "https"] },
      ["https://a.example/v2", "http://a.example/v2"],
    ],
    [{ host: "a.example" }, ["//a.example"]],
    [{ basePath: "/v2" }, ["/v2"]],
  ])("servers of %j", (root, servers) => expect(swagger({}, root).servers).toEqual(servers));

  test("bodies take their types from produces and consumes", () => {
    const parameters = [
      { name: "body", in: "body", required: true, schema: {} },
      { name: "ids", in: "query", type: "array", collectionFormat: "pipes" },
    ];
    const responses = { 200: { schema: {} }, 204: {} };
    expect(swagger({ parameters, responses }, { produces: ["Application/JSON; charset=utf-8"] })).toMatchObject({
      parameters: [{ name: "ids", style: "pipeDelimited", explode: false }],
      requestBody: { required: true, content: [{ type: "*/*" }] },
      responses: [{ content: [{ type: "application/json" }] }, { content: [] }],
    });
  });

  test("form fields become one body", () => {
    const parameters = [{ name: "photo", in: "formData", type: "file", required: true }];
    const [media] = swagger({ parameters }).requestBody.content;
    expect(media.type).toBe("multipart/form-data");
    expect(media.schema.value).toEqual({
      type: "object",
      properties: { photo: { type: "file" } },
      required: ["photo"],
    });
    expect(media.schema.get("properties").children()[0].pointer).toMatch(/\/parameters\/0$/);
  });
});
