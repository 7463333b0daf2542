import { gzipSync } from "node:zlib";
import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { contractWith, gradeSite, html, json, serveSite, text } from "@/e2e/fixtures/site";

const CONTRACT = contractWith({ "/ping": {} });
const ODD = "/files/described.json";
const served = { [ODD]: json(CONTRACT), "/ping": json({}) };
const grade = async (routes, request) => gradeSite(await serveSite({ ...served, ...routes }), request);

test.each([
  ["a Link header", { "/": { status: 200, headers: { link: `<${ODD}>; rel="service-desc"` }, body: "" } }],
  ["a link element", { "/": html(`<link rel=service-desc href="${ODD}">`) }],
  ["an API catalog", { "/.well-known/api-catalog": json({ linkset: [{ "service-desc": [{ href: ODD }] }] }) }],
  ["a card", { "/.well-known/agents.json": json({ name: "A", openapi: ODD }) }],
  ["llms.txt", { "/llms.txt": text("text/plain", `# A\n\n- [OpenAPI description](${ODD})\n`) }],
  ["Redoc at the root", { "/": html(`<redoc spec-url="${ODD}"></redoc>`) }],
  ["Swagger UI at /docs", { "/docs": html(`<script>SwaggerUIBundle({ url: '${ODD}' })</script>`) }],
  [
    "Swagger UI's set-up script",
    {
      "/": html('<script src="./ui/swagger-initializer.js"></script>'),
      "/ui/swagger-initializer.js": text("text/javascript", 'SwaggerUIBundle({ url: "files/described.json" });'),
    },
  ],
])("is found by %s", async (_name, routes) => {
  const { contract, origin, verdict } = await grade(routes);
  expect(contract.source).toBe(origin + ODD);
  expect([verdict("openapi"), verdict("schema-conformance")]).toEqual(["pass", "pass"]);
});

test.each([
  "/openapi.yaml",
  "/swagger.json",
  "/v3/api-docs",
  "/api/schema/",
  "/openapi/v1.json",
  "/documentation/json",
])("is found at %s", async (path) => {
  const { contract, origin, verdict } = await grade({ [path]: text("text/plain", dump(CONTRACT)) });
  expect([contract.source, verdict("schema-conformance")]).toEqual([origin + path, "pass"]);
});

test("is found at the address that was typed, and under it", async () => {
  const site = await serveSite({ ...served, "/beta/openapi.json": json(CONTRACT), "/beta/ping": json({}) });
  for (const path of [ODD, "/beta"]) {
    expect((await gradeSite(site, { target: site.origin + path })).verdict("schema-conformance")).toBe("pass");
  }
});

test("a contract of 13 MB is read whole, also when it is compressed", async () => {
  const large = JSON.stringify({ "x-padding": "p".repeat(13 * 2 ** 20), ...CONTRACT });
  const compressed = { status: 200, headers: { "content-encoding": "gzip" }, body: gzipSync(large) };
  for (const answer of [text("application/json", large), compressed]) {
    expect((await grade({ "/openapi.json": answer })).operations).toMatchObject([{ path: "/ping", live: "verified" }]);
  }
});

test("a contract in several files is read through them", async () => {
  const { operations } = await grade({
    "/openapi.json": json({ ...CONTRACT, paths: { "/ping": { $ref: "parts/ping.yaml" } } }),
    "/parts/ping.yaml": text("text/yaml", dump(CONTRACT.paths["/ping"])),
  });
  expect(operations).toMatchObject([{ path: "/ping", live: "verified" }]);
});

test("a host with no contract is graded, and the report says where it looked", async () => {
  const {
    grade: letter,
    contract,
    lookedAt,
    categories,
    origin,
    fixes,
  } = await grade({ "/openapi.json": text("application/json", '{"openapi": "3.1.0",\n oops') });
  expect([letter, contract, fixes[0]]).toEqual(["F", null, "openapi"]);
  expect(lookedAt[0]).toEqual({ url: `${origin}/openapi.json`, outcome: expect.stringContaining("line 2") });
  expect(categories.find(({ id }) => id === "schemas").score).toBe(0);
});

test("a contract that could not be read is no F", async () => {
  const { grade: letter, notGraded, verdict } = await grade({ "/openapi.json": text("text/plain", "Later.", 503) });
  expect([letter, verdict("openapi")]).toEqual([null, "inconclusive"]);
  expect(notGraded).toContain("/openapi.json answered 503");
});

test("someone else's contract that the host only mentions is not the host's", async () => {
  const other = await serveSite({
    "/openapi.json": json({ ...CONTRACT, servers: [{ url: "https://other.example" }] }),
  });
  const { contract } = await grade(
    { "/": html(`<a href="${other.origin}/openapi.json">Theirs</a>`) },
    { allow: [other.host] },
  );
  expect(contract).toBeNull();
  expect(other.requests.map(({ path }) => path)).toEqual(["/openapi.json"]);
});

test("a link to another private address is not followed", async () => {
  const other = await serveSite({ "/openapi.json": json(CONTRACT) });
  const { grade: letter } = await grade({
    "/.well-known/agents.json": json({ name: "A", openapi: `${other.origin}/openapi.json` }),
  });
  expect([letter, other.requests]).toEqual([null, []]);
});

test("is found by a documentation page on a host that answers every path with a page", async () => {
  const site = await serveSite({ ...served, "/docs": html(`<redoc spec-url="${ODD}"></redoc>`) }, html());
  expect((await gradeSite(site)).contract.source).toBe(site.origin + ODD);
});

test("is found inside the script that Swagger UI for Express serves, with the script's lines", async () => {
  const options = JSON.stringify({ swaggerDoc: CONTRACT, customOptions: {} }, null, 2);
  const script = `\nwindow.onload = function() {\n  var options = ${options};\n}`;
  const { operations, check } = await grade({
    "/api-docs": { status: 301, headers: { location: "/api-docs/" }, body: "" },
    "/api-docs/": html('<script src="./swagger-ui-init.js"></script>'),
    "/api-docs/swagger-ui-init.js": text("text/javascript", script),
  });
  expect(operations).toMatchObject([{ path: "/ping", live: "verified" }]);
  expect(script.split("\n")[check("error-responses").findings[0].line - 1]).toContain('"responses"');
});

test.each([
  [{ hello: "world" }, "fail"],
  [{ links: ["/ping"] }, "pass"],
])("a root operation that answers %j: capability-discovery is a %s", async (body, expected) => {
  const { verdict } = await grade({ "/openapi.json": json(contractWith({ "/": {}, "/ping": {} })), "/": json(body) });
  expect(verdict("capability-discovery")).toBe(expected);
});
