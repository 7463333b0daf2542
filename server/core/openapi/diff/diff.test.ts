import { expect, test } from "vitest";
import { diffOf, documentOf, echoing, json, ref, rulesOf } from "@/e2e/fixtures/diff";

const string = { type: "string" };
const securitySchemes = {
  key: { type: "apiKey", in: "header", name: "X-Key" },
  sameKey: { type: "apiKey", in: "header", name: "x-key" },
  oauth: { type: "oauth2", flows: {} },
};
const api = (operation, path = "/pots", rest = {}) =>
  documentOf(
    { [path]: { post: { responses: { 200: json(string) }, ...operation } } },
    { components: { securitySchemes }, ...rest },
  );
const query = (more = {}) => ({ parameters: [{ name: "q", in: "query", schema: { type: "array" }, ...more }] });
const body = (type, required = false) => ({ requestBody: { required, content: { [type]: {} } } });
const headers = (headers) => ({ responses: { 200: { headers } } });

test.each([
  [{}, query(), "parameter-added", "parameter-removed"],
  [{}, query({ required: true }), "required-parameter-added", "parameter-removed"],
  [query(), query({ required: true }), "parameter-became-required", "parameter-became-optional"],
  [query(), query({ explode: false }), "parameter-style-changed", "parameter-style-changed"],
  [query({ in: "header" }), query({ in: "header", name: "Q" }), "", ""],
  [query(), { parameters: [{ $ref: "#/nowhere" }] }, "operation-unresolved", "operation-unresolved"],
  [{}, body("text/csv", true), "required-request-body-added", "request-body-removed"],
  [body("text/csv"), body("text/csv", true), "request-body-became-required", "request-body-became-optional"],
  [body("text/csv"), body("text/*"), "request-media-type-added", "request-media-type-removed"],
  [{ responses: { 200: {} } }, {}, "response-media-type-added", "response-media-type-removed"],
  [{ responses: {} }, {}, "success-response-added", "success-response-removed"],
  [{ responses: {} }, { responses: { 404: {} } }, "error-response-added", "error-response-removed"],
  [{}, { responses: { "2XX": json(string) } }, "", ""],
  [headers({}), headers({ ETag: { required: true } }), "response-header-added", "required-response-header-removed"],
  [
    headers({ a: { schema: string } }),
    headers({ A: { schema: {} } }),
    "response-type-widened",
    "response-type-narrowed",
  ],
  [{}, { deprecated: true }, "operation-deprecated", ""],
  [{}, { operationId: "fire" }, "", "operation-id-changed"],
  [{}, { security: [{ key: [] }] }, "security-added", "security-removed"],
  [{}, { security: [{ key: [] }, {}] }, "", ""],
  [{ security: [{ key: [] }] }, { security: [{ sameKey: [] }] }, "", ""],
  [
    { security: [{ key: [] }] },
    { security: [{ key: [] }, { oauth: [] }] },
    "security-option-added",
    "security-option-removed",
  ],
  [
    { security: [{ oauth: ["a"] }] },
    { security: [{ oauth: ["b", "a"] }] },
    "security-scope-added",
    "security-scope-removed",
  ],
])("%j to %j is %j, and back is %j", (before, after, forwards, back) => {
  expect([rulesOf(api(before), api(after)).join(), rulesOf(api(after), api(before)).join()]).toEqual([forwards, back]);
});

test("operations are matched by how they are called", () => {
  const at = (url, path) => api({}, path, { servers: [{ url }] });
  expect(rulesOf(at("https://a.test/v1", "/pots/{id}"), at("https://a.test", "/v1/pots/{potId}"))).toEqual([]);
  expect(rulesOf(at("https://a.test/v1", "/pots"), at("https://a.test/v2", "/pots"))).toEqual(["server-removed"]);
  expect(rulesOf(api({}, "/pots"), api({}, "/jugs"))).toEqual(["operation-added", "operation-removed"]);
});

test("what lies behind a broken reference is named, and not called removed", () => {
  const unread = diffOf(api({}), documentOf({ "/pots": { $ref: "pots.yaml" } }));
  expect(unread).toMatchObject({ counts: { breaking: 0, warning: 1 }, unresolved: ["pots.yaml"] });
  const broken = echoing(ref("Gone"));
  expect(diffOf(broken, broken)).toMatchObject({ changes: [], unresolved: ["#/components/schemas/Gone"] });
});

test("a change has its place in both documents", () => {
  const yaml = (gap, limit) => `openapi: 3.0.3${gap}
paths:
  /pots:
    get:
      parameters:
        - name: limit
          in: query
          schema:
            type: integer
            maximum: ${limit}`;
  const pointer = "/paths/~1pots/get/parameters/0/schema/maximum";
  expect(diffOf(yaml("", 100), yaml("\n\n", 50)).changes).toEqual([
    {
      rule: "request-bound-tightened",
      level: "breaking",
      operation: "GET /pots",
      where: "query parameter limit",
      message: "Its maximum changed from 100 to 50.",
      old: { pointer, line: 10 },
      new: { pointer, line: 12 },
    },
  ]);
});

test("moving from Swagger 2.0 to OpenAPI 3 changes nothing", () => {
  const tokenUrl = "https://a.test/token";
  const security = [{ basic: [] }, { oauth: ["fire"] }];
  const tags = { type: "array", items: string };
  const swagger = {
    swagger: "2.0",
    host: "a.test",
    basePath: "/v1",
    security,
    securityDefinitions: { basic: { type: "basic" }, oauth: { type: "oauth2", flow: "application", tokenUrl } },
    definitions: { Pot: { properties: { glaze: { ...string, "x-nullable": true } } } },
    paths: {
      "/pots": {
        post: {
          parameters: [
            { name: "tags", in: "query", ...tags },
            { name: "photo", in: "formData", type: "file", required: true },
          ],
          responses: { 200: { schema: { $ref: "#/definitions/Pot" }, headers: { ETag: string } } },
        },
      },
    },
  };
  const form = { properties: { photo: { ...string, format: "binary" } }, required: ["photo"] };
  const operation = {
    parameters: [{ name: "tags", in: "query", explode: false, schema: tags }],
    requestBody: { required: true, content: { "multipart/form-data": { schema: form } } },
    responses: {
      200: { ...json({ properties: { glaze: { type: ["string", "null"] } } }), headers: { etag: { schema: string } } },
    },
  };
  const openapi = (flows) =>
    api(operation, "/pots", {
      servers: [{ url: "https://a.test/v1" }],
      security,
      components: { securitySchemes: { basic: { type: "http", scheme: "Basic" }, oauth: { type: "oauth2", flows } } },
    });
  const same = openapi({ clientCredentials: { tokenUrl } });
  expect([rulesOf(swagger, same), rulesOf(same, swagger)]).toEqual([[], []]);
  expect(rulesOf(swagger, openapi({ password: { tokenUrl } }))).toEqual(["oauth-flow-added", "oauth-flow-removed"]);
});
