import { expect, test } from "vitest";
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
