import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { contractWith, gradeApi, gradeOrchard, html, inTurn, json, text } from "@/e2e/fixtures/site";

const BOAT = {
  type: "object",
  required: ["name"],
  properties: { name: { type: "string" }, crew: { type: "array", items: { type: "integer" } } },
};
const gradeBoat = (answer, routes) =>
  gradeApi(contractWith({ "/boat": { schema: BOAT } }), { "/boat": answer, ...routes });
const redirect = (location) => ({ status: 302, headers: { location }, body: "" });

test.each([
  ["a wrong type", json({ name: 7 }), { at: "/name", seen: "7" }],
  ["a missing field", json({}), { at: "" }],
  ["one mistake in every item", json({ name: "Tern", crew: ["a", "b", "c"] }), { at: "/crew/0" }],
  ["an undocumented status", json({ name: "Tern" }, 201), { expected: "200", seen: "201" }],
  ["another content type", text("text/plain", '{"name":"Tern"}'), { seen: "text/plain" }],
  ["broken JSON", text("application/json", "{oops"), { expected: "JSON" }],
])("%s, seen twice, caps the grade", async (_name, answer, finding) => {
  const { check, caps, operations, origin } = await gradeBoat(answer);
  expect([caps, operations[0].live]).toEqual([["schema-conformance"], "contradicted"]);
  expect(check("schema-conformance").findings).toMatchObject([
    { operation: "GET /boat", line: expect.any(Number), curl: expect.stringContaining(`${origin}/boat`), ...finding },
  ]);
});

test("the cap holds an API with an A's score at C, and its fix comes first", async () => {
  const { grade, score, fixes } = await gradeOrchard({
    routes: { "/v1/capabilities": json({ name: 1 }), "/llms.txt": html() },
  });
  expect([grade, score >= 90, fixes[0]]).toEqual(["C", true, "schema-conformance"]);
});

test.each([
  ["once", inTurn(json({ name: 7 }), json({ name: "Tern" }))],
  ["only the second time", inTurn(json({ name: "Tern" }), json({ name: 7 }))],
  ["in two different ways", inTurn(json({ name: 7 }), json({ name: "Tern", crew: 1 }))],
])("a contradiction seen %s fails the check without a cap", async (_name, answer) => {
  const { verdict, caps } = await gradeBoat(answer);
  expect([verdict("schema-conformance"), caps]).toEqual(["fail", []]);
});

test.each([
  ["a vendor's JSON type with a charset", text("application/vnd.boat+json; charset=utf-8", '{"name":"Tern"}'), {}],
  ["a redirect to the same reply", redirect("/boat/"), { "/boat/": json({ name: "Tern" }) }],
])("%s conforms", async (_name, answer, routes) => {
  expect((await gradeBoat(answer, routes)).operations[0].live).toBe("verified");
});

test.each([
  ["a 403", json({}, 403), {}],
  ["a gateway's own status for a missing token", json({}, 499), {}],
  ["a redirect to a sign-in page", redirect("/login"), { "/login": html() }],
  [
    "a body that inflates",
    {
      status: 200,
      headers: { "content-type": "application/json", "content-encoding": "gzip" },
      body: gzipSync(" ".repeat(2 ** 25)),
    },
    {},
  ],
  [
    "a body that breaks off",
    (_url, _headers, _request, response) =>
      void response.writeHead(200, { "content-type": "application/json" }).write('{"na', () => response.destroy()),
    {},
  ],
])("%s is inconclusive, and the API is graded on the rest", async (_name, answer, routes) => {
  const { verdict, caps, grade } = await gradeBoat(answer, routes);
  expect([verdict("schema-conformance"), caps, grade === null]).toEqual(["inconclusive", [], false]);
});

test("A+ takes an operation that was verified live", async () => {
  expect((await gradeOrchard()).grade).toBe("A+");
  const refusing = Object.fromEntries(
    ["/v1/trees", "/v1/capabilities"].map((path) => [path, json({ detail: "No key." }, 401)]),
  );
  const card = json({ name: "Orchard", openapi: "/openapi.json" });
  const { grade, score } = await gradeOrchard({
    routes: { ...refusing, "/.well-known/agents.json": card },
    edit: (contract) => Object.assign(contract, { security: [{ grower: [] }] }),
  });
  expect([grade, score >= 97]).toEqual(["A", true]);
});

test("a key that the API repeats is not held to its pattern once masked, but the rest of the reply is", async () => {
  const key = "key_0123456789abcdef";
  const schema = { type: "object", required: ["name"], properties: { key: { type: "string", pattern: "^key_" } } };
  const grade = (body) =>
    gradeApi(contractWith({ "/me": { schema } }), { "/me": json(body) }, { headers: { "x-api-key": key } });
  expect((await grade({ key, name: "Tern" })).verdict("schema-conformance")).toBe("inconclusive");
  expect((await grade({ key })).check("schema-conformance").findings).toMatchObject([{ at: "" }]);
});

test.each([
  ["application/xml", BOAT, text("text/xml", "<boat/>"), "pass"],
  ["application/x-yaml", BOAT, text("application/yaml", "name: Tern"), "pass"],
  ["application/xml", BOAT, json({ name: "Tern" }), "fail"],
  ["*/*", BOAT, json({ name: 7 }), "fail"],
  ["*/*", BOAT, html(), "inconclusive"],
  ["*/*", { type: "string" }, text("application/json", "Ahoy"), "inconclusive"],
  ["text/html", { type: "string" }, redirect("/login"), "inconclusive"],
])("a body documented as %s, case %#", async (type, schema, answer, expected) => {
  const responses = { 200: { description: "Fine.", content: { [type]: { schema } } } };
  const graded = await gradeApi(contractWith({ "/boat": { responses } }), { "/boat": answer, "/login": html() });
  expect(graded.verdict("schema-conformance")).toBe(expected);
});

test("JSON too deep to walk is inconclusive, from an operation, an unknown path or an MCP server", async () => {
  const deep = `${'{"allOf":['.repeat(5000)}${"]}".repeat(5000)}`;
  const tools = `{"supportedVersions":["2026-07-28"],"tools":[{"name":"a","inputSchema":${deep}}]}`;
  const routes = {
    "/boat": text("application/json", `{"error":${deep},"n":1}`),
    "/mcp": text("application/json", `{"jsonrpc":"2.0","id":1,"result":${tools}}`),
  };
  const fallback = text("application/json", `{"error":${deep},"n":2}`);
  const { verdict, caps } = await gradeApi(contractWith({ "/boat": { schema: BOAT } }), routes, { fallback });
  expect([verdict("schema-conformance"), caps]).toEqual(["inconclusive", []]);
});
