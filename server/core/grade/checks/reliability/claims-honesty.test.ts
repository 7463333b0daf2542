import { expect, test } from "vitest";
import { cardFor } from "@/e2e/fixtures/mcp-servers";
import { contractWith, GONE, gradeApi, gradeOrchard, inTurn, json } from "@/e2e/fixtures/site";

const BROKEN = json({ error: "Boom." }, 500);
const id = (more) => ({ name: "boatId", in: "path", required: true, schema: { type: "integer" }, ...more });
const FLEET = contractWith({
  "/boats": { schema: { type: "array", items: { type: "object" } } },
  "/boats/{boatId}": { parameters: [id()] },
});
const outcome = ({ verdict, caps }) => [verdict("claims-honesty"), caps];

test.each([
  ["404", GONE],
  ["405", json({}, 405)],
  ["a steady 500", BROKEN],
  ["a steady 502", json({}, 502)],
])("an operation that answers %s caps the grade", async (_name, answer) => {
  const graded = await gradeOrchard({ routes: { "/v1/capabilities": answer } });
  expect(outcome(graded)).toEqual(["fail", ["claims-honesty"]]);
  expect(graded.check("claims-honesty").findings).toMatchObject([{ operation: "GET /capabilities" }]);
});

test("one 500 is not steady", async () => {
  expect(outcome(await gradeApi(contractWith({ "/a": {} }), { "/a": inTurn(BROKEN, json({})) }))).toEqual(["pass", []]);
});

test.each([
  ["for an example id", { "/boats/{boatId}": { parameters: [id({ example: 7 })] } }, {}],
  [
    "that is documented and in its own words",
    { "/current": { responses: { 404: { description: "None now." } } } },
    { "/current": json({ error: "No voyage is under way." }, 404) },
  ],
  ["to a caller without the key that it needs", { "/me": { security: [{ key: [] }] } }, {}],
])("a 404 %s contradicts nothing", async (_name, operations, routes) => {
  expect(outcome(await gradeApi(contractWith(operations), routes))).toEqual(["inconclusive", []]);
});

test("a 404 for an item that the API keeps listing is a contradiction", async () => {
  expect(outcome(await gradeApi(FLEET, { "/boats": json([{ id: 12 }]) }))).toEqual(["fail", ["claims-honesty"]]);
});

test.each([
  ["has gone since", inTurn(json([{ id: 12 }]), json([]))],
  ["has an id that a double cannot hold", { ...json([]), body: '[{"id":9223372036854775807}]' }],
  ["is listed with only another thing's id", json([{ ownerId: 12 }])],
])("an item that %s proves nothing", async (_name, list) => {
  expect(outcome(await gradeApi(FLEET, { "/boats": list }))).toEqual(["pass", []]);
});

test("an endpoint that the card declares must be there", async () => {
  const card = json({
    name: "O",
    interfaces: { http: [{ url: "/v1/ghost" }, { url: "/v1/trees/{id}" }, { method: "POST", url: "/v1/x" }] },
  });
  const graded = await gradeOrchard({ routes: { "/.well-known/agents.json": card } });
  expect(graded.check("claims-honesty").findings).toMatchObject([{ message: expect.stringContaining("/v1/ghost") }]);
});

test.each([
  ["needs a key that Assay lacks", "/boats/{boatId}", { parameters: [id()], security: [{ key: [] }] }],
  ["takes another kind of id", "/boats/{boatId}", { parameters: [id({ schema: { type: "string", format: "uuid" } })] }],
  ["is a file made from the item", "/boats/{boatId}.pdf", { parameters: [id()] }],
])("a 404 for a listed item proves nothing when the operation %s", async (_name, path, operation) => {
  const contract = contractWith({ "/boats": { schema: { type: "array" } }, [path]: operation });
  expect(outcome(await gradeApi(contract, { "/boats": json([{ id: 12 }]) }))).toEqual(["pass", []]);
});

test.each([
  [{ 503: { description: "Not ready." } }, ["inconclusive", []]],
  [{ default: { description: "An error." } }, ["fail", ["claims-honesty"]]],
])("a steady 503 is the operation's own answer only when it documents that status", async (responses, expected) => {
  const graded = await gradeApi(contractWith({ "/ready": { responses } }), { "/ready": json({ ready: false }, 503) });
  expect(outcome(graded)).toEqual(expected);
});

test("a refusal shows that an operation exists only when an unknown path does not get it too", async () => {
  const [contract, refusal] = [contractWith({ "/a": {} }), json({ message: "No token." }, 403)];
  expect(outcome(await gradeApi(contract, { "/a": refusal }))).toEqual(["pass", []]);
  expect(outcome(await gradeApi(contract, {}, { fallback: refusal }))).toEqual(["inconclusive", []]);
});

test.each([
  ["an endpoint that needs a key, and is called without", { http: [{ url: "/mine", auth: "bearer" }] }],
  ["an MCP server on HTTP+SSE", { mcp: { url: "/events", transport: "HTTP+SSE" } }],
  ["an MCP server at /sse", { mcp: { url: "/sse" } }],
])("a 404 from %s contradicts no card", async (_name, interfaces) => {
  const routes = { "/.well-known/agents.json": json({ name: "O", interfaces }) };
  const headers = { authorization: "Bearer 0123456789abcdef" };
  expect(outcome(await gradeOrchard({ routes, headers }))).toEqual(["pass", []]);
});

test("tools that the card declares may be listed only to a caller with credentials", async () => {
  const mcp = (_url, { authorization }) => {
    const tools = [{ name: "look" }, ...(authorization ? [{ name: "prune" }] : [])];
    return json({ jsonrpc: "2.0", id: 1, result: { supportedVersions: ["2026-07-28"], tools } });
  };
  const routes = { ...cardFor({ tools: ["look", "prune"] }), "/mcp": mcp };
  const headers = { authorization: "Bearer 0123456789abcdef" };
  expect(outcome(await gradeOrchard({ routes, headers }))).toEqual(["pass", []]);
});

test("an array inside one resource does not list what is below that resource", async () => {
  const contract = contractWith({ "/config": {}, "/config/{key}": { parameters: [id({ name: "key", schema: {} })] } });
  expect(outcome(await gradeApi(contract, { "/config": json({ languages: ["en"] }) }))).toEqual(["pass", []]);
});

test("a gateway's timeout is a timeout", async () => {
  const { grade, caps } = await gradeApi(contractWith({ "/a": {} }), { "/a": json({}, 504) });
  expect([grade, caps]).toEqual([null, []]);
});

test("a catch-all is known by its reply, whatever time that carries", async () => {
  const fallback = inTurn(...Array.from({ length: 48 }, (_, ts) => json({ ok: false, meta: { ts } })));
  expect(outcome(await gradeApi(contractWith({ "/a": {} }), {}, { fallback }))).toEqual(["inconclusive", []]);
});
