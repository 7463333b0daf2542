import { describe, expect, test } from "vitest";
import { cardFor, legacyMcp, modernMcp, protect, serverMetadata, TOKEN } from "@/e2e/fixtures/mcp-servers";
import { GONE, gradeOrchard, gradeSite, json, serveSite } from "@/e2e/fixtures/site";

const CHAIN = [
  "mcp-www-authenticate",
  "mcp-oauth-protected-resource",
  "mcp-oauth-as-metadata",
  "mcp-pkce",
  "mcp-oauth-dcr",
  "mcp-oauth-resource-indicators",
];
const RESOURCE = "/.well-known/oauth-protected-resource/mcp";
const grade = async (routes, request) => gradeSite(await serveSite(routes), request);

describe.each([
  ["2026-07-28", modernMcp],
  ["2025-11-25", legacyMcp],
])("a server of revision %s", (revision, server) => {
  test("has its tools judged as operations, and none of them called", async () => {
    const calls = [];
    const { check, operations, contract, caps, verdict } = await grade({
      ...cardFor({ tools: ["get_tree"] }),
      "/mcp": server(calls),
    });
    expect(check("mcp-live")).toMatchObject({ verdict: "pass", summary: expect.stringContaining(revision) });
    expect(operations).toMatchObject([
      { method: "TOOL", path: "get_tree", list: false },
      { path: "list_trees", list: true },
    ]);
    expect(check("list-limit").findings).toMatchObject([{ operation: "TOOL list_trees" }]);
    expect([contract.kind, caps, calls, verdict("claims-honesty"), verdict("keyless-flow")]).toEqual([
      "mcp",
      [],
      [],
      "pass",
      "pass",
    ]);
    expect(CHAIN.map(verdict)).toEqual(CHAIN.map(() => "not-applicable"));
  });

  test("is found without being declared, alone or beside a contract", async () => {
    for (const { verdict } of [
      await grade({ "/mcp": server() }),
      await gradeOrchard({ routes: { "/mcp": server() } }),
    ]) {
      expect([verdict("mcp-live"), verdict("mcp-declared")]).toEqual(["pass", "fail"]);
    }
  });

  test("caps the grade when it lacks a tool that its card declares", async () => {
    const { caps, check } = await grade({
      ...cardFor({ tools: ["get_tree", { name: "fell_tree" }] }),
      "/mcp": server(),
    });
    expect(caps).toEqual(["claims-honesty"]);
    expect(check("claims-honesty").findings).toMatchObject([{ message: expect.stringContaining("fell_tree") }]);
  });

  test("when protected, has its chain judged, and its tools only with a token", async () => {
    const routes = { ...cardFor({ tools: ["get_tree"] }), ...protect(server()) };
    const shutOut = await grade(routes);
    expect(CHAIN.map(shutOut.verdict)).toEqual(CHAIN.map(() => "pass"));
    expect([shutOut.grade, shutOut.verdict("mcp-live"), shutOut.notGraded]).toEqual([
      null,
      "inconclusive",
      expect.stringContaining("credentials"),
    ]);

    const admitted = await grade(routes, { headers: { authorization: `Bearer ${TOKEN}` } });
    expect([...CHAIN, "mcp-live"].map(admitted.verdict)).toEqual([...CHAIN, "mcp-live"].map(() => "pass"));
    expect([admitted.operations.length, admitted.verdict("keyless-flow")]).toEqual([2, "not-applicable"]);
  });
});

describe("the authorization chain", () => {
  const failures = async (options, routes) => {
    const { having } = await gradeOrchard({ routes: { ...cardFor(), ...protect(modernMcp(), options), ...routes } });
    return having("fail").filter((id) => CHAIN.includes(id));
  };
  const resource =
    (changes) =>
    ({ origin }) =>
      json({ resource: `${origin}/mcp`, authorization_servers: [origin], ...changes });

  test.each([
    ["metadata only at the path-suffixed address", { pointer: false }, {}, []],
    [
      "metadata only at the root address",
      { pointer: false },
      { [RESOURCE]: GONE, "/.well-known/oauth-protected-resource": resource() },
      [],
    ],
    [
      "client ID metadata documents",
      { metadata: { registration_endpoint: undefined, client_id_metadata_document_supported: true } },
      {},
      [],
    ],
    [
      "an OpenID issuer with a path",
      {},
      {
        [RESOURCE]: (url) => resource({ authorization_servers: [`${url.origin}/realm`] })(url),
        "/realm/.well-known/openid-configuration": ({ origin }) => json(serverMetadata(`${origin}/realm`)),
      },
      [],
    ],
    ["no challenge", {}, { "/mcp": json({ error: "No." }, 401) }, ["mcp-www-authenticate"]],
    ["no resource metadata", {}, { [RESOURCE]: GONE }, ["mcp-oauth-protected-resource"]],
    ["no server metadata", {}, { "/.well-known/oauth-authorization-server": GONE }, ["mcp-oauth-as-metadata"]],
    [
      "another issuer's metadata",
      {},
      { "/.well-known/oauth-authorization-server": json(serverMetadata("https://other.example")) },
      ["mcp-oauth-as-metadata"],
    ],
    ["plain PKCE", { metadata: { code_challenge_methods_supported: ["plain"] } }, {}, ["mcp-pkce"]],
    ["no registration", { metadata: { registration_endpoint: undefined } }, {}, ["mcp-oauth-dcr"]],
    [
      "another server's resource",
      {},
      { [RESOURCE]: resource({ resource: "https://other.example/mcp" }) },
      ["mcp-oauth-resource-indicators"],
    ],
  ])("%s", async (_name, options, routes, expected) => expect(await failures(options, routes)).toEqual(expected));
});

test("a declared server that is not there fails, and caps the grade", async () => {
  const { verdict, caps } = await gradeOrchard({ routes: cardFor() });
  expect([verdict("mcp-live"), caps]).toEqual(["fail", ["claims-honesty"]]);
});

test("a server on another domain is not called", async () => {
  const other = await serveSite({ "/mcp": modernMcp() });
  const { verdict, caps } = await gradeOrchard({
    routes: cardFor({ url: `${other.origin}/mcp` }),
    allow: [other.host],
  });
  expect([verdict("mcp-live"), caps, other.requests]).toEqual(["inconclusive", [], []]);
});

test("an API that answers 401 everywhere is not taken for an MCP server", async () => {
  const { verdict, grade: letter } = await gradeSite(await serveSite({}, () => json({ error: "No key." }, 401)));
  expect([verdict("mcp-www-authenticate"), letter]).toEqual(["not-applicable", "F"]);
});

test.each([
  ["at the address that was typed", "/rpc", "/rpc"],
  ["under it", "/api", "/api/mcp"],
])("an undeclared server is found %s", async (_name, typed, path) => {
  const site = await serveSite({ [path]: legacyMcp() });
  const { contract } = await gradeSite(site, { target: site.origin + typed });
  expect(contract).toMatchObject({ kind: "mcp", source: site.origin + path });
});
