import { expect, test } from "vitest";
import { notesApi, TOKEN } from "@/e2e/fixtures/notes-api";
import { contractWith, json, serveSite } from "@/e2e/fixtures/site";
import { runDraft } from "@/e2e/support/suite";
import { loadContract } from "../../openapi/load";
import { orchard } from "../../samples/orchard";
import { orchardContract } from "../../samples/orchard-contract";
import { departureFrom } from "../json-schema";
import { suiteFromContract } from "./init";

const draftOf = async (document) =>
  suiteFromContract(
    await loadContract({ name: "api.json", bytes: Buffer.from(JSON.stringify(document)) }, { allow: [] }),
  );

test("Orchard's suite passes, with or without the base path in its target, until a reply breaks the contract", async () => {
  const draft = await draftOf(orchardContract);
  const { origin, requests } = await serveSite({}, orchard);
  for (const target of [origin, `${origin}/v1`])
    expect((await runDraft(draft, target)).counts).toEqual({ pass: 4, fail: 0, skipped: 0 });
  expect(requests.map(({ method, path }) => `${method} ${path}`)).toContain("GET /v1/trees/t-101/harvests");
  const broken = await serveSite({ "/v1/trees/t-101": json({ id: "t-101", species: "oak" }) }, orchard);
  expect((await runDraft(draft, broken.origin)).counts.fail).toBe(1);
});

test("a round trip passes once it is uncommented", async () => {
  const content = {
    "application/json": {
      schema: { required: ["title"], properties: { id: { type: "integer" }, title: { type: "string" } } },
    },
  };
  const answering = (status, more = {}) => ({ responses: { [status]: { description: "Done", content } }, ...more });
  const draft = await draftOf({
    ...contractWith({ "/echo": {} }),
    servers: [{ url: "/v1" }],
    security: [{ apiToken: [] }],
    components: { securitySchemes: { apiToken: { type: "http", scheme: "bearer" } } },
    paths: {
      "/echo": { get: { responses: { 200: { description: "It" } } } },
      "/notes": { post: answering(201, { requestBody: { content } }) },
      "/notes/{noteId}": {
        parameters: [{ name: "noteId", in: "path", required: true }],
        get: answering(200),
        patch: answering(200, { requestBody: { content } }),
        delete: answering(204),
      },
    },
  });
  const api = await notesApi();
  expect((await runDraft(draft, api.url, { API_TOKEN: TOKEN }, (text) => text.replace(/^ {2}# /gm, "  "))).passed).toBe(
    true,
  );
  expect(api.seen.map(({ method }) => method).join(" ")).toBe("GET POST GET PATCH DELETE GET");
});

test("a 3.0 schema keeps its meaning as JSON Schema", async () => {
  const node = { $ref: "#/components/schemas/Node" };
  const properties = {
    size: { type: "integer", minimum: 0, exclusiveMinimum: true },
    kind: { type: "string", enum: ["a"], nullable: true },
    password: { type: "string", writeOnly: true },
    children: { type: "array", items: { ...node, type: "string" } },
    code: { type: "string", pattern: "^(?!x)" },
  };
  const schemas = { Node: { type: "object", required: ["size", "password"], properties, additionalProperties: false } };
  const { requirements, notes } = await draftOf(
    contractWith({ "/tree": { schema: node } }, { components: { schemas } }),
  );
  const meets = (value) => departureFrom(requirements[0].expect.schema, value) === undefined;
  expect(meets({ size: 1, kind: null, children: [{ size: 2, kind: "a" }] })).toBe(true);
  expect(
    [{ size: 0 }, { size: 1, kind: "b" }, { size: 1, children: [{}] }, { size: 1, more: 1 }].filter(meets),
  ).toEqual([]);
  expect(notes).toContainEqual(expect.stringContaining("allow more than the contract"));
});
