import { describe, expect, test } from "vitest";
import { GONE, gradeOrchard, html, json, text } from "@/e2e/fixtures/site";

const AGENTS = "/.well-known/agents.json";
const markdown = (body) => text("text/markdown", body);
const verdictWith = async (id, routes) => (await gradeOrchard({ routes })).verdict(id);

describe("llms-txt", () => {
  test.each([
    ["a byte-order mark and CRLF", markdown("\ufeff# Orchard\r\n\r\n- [Docs](https://example.com/docs)\r\n"), "pass"],
    ["markdown served as text/html", text("text/html", "# Orchard\n\n- [Docs](/docs)\n"), "pass"],
    ["a heading alone", markdown("# Orchard\n"), "fail"],
    ["no H1", markdown("## Orchard\n\n- [Docs](/docs)\n"), "fail"],
    ["an empty file", markdown(""), "fail"],
    ["a page", html("<h1># Orchard</h1>\n# Orchard\n<a href=https://example.com>x</a>"), "fail"],
    ["404", GONE, "fail"],
    ["429", text("text/plain", "Slow down.", 429), "inconclusive"],
    ["502", text("text/plain", "Bad gateway.", 502), "inconclusive"],
    ["a bot challenge", html("<title>Just a moment...</title>", 403), "inconclusive"],
  ])("%s", async (_name, answer, verdict) => {
    expect(await verdictWith("llms-txt", { "/llms.txt": answer })).toBe(verdict);
  });
});

describe("agents-json", () => {
  const a2a = { name: "Orchard", supportedInterfaces: [{ url: "https://example.com/a2a" }], skills: [] };
  const catalog = {
    host: { displayName: "Orchard" },
    entries: [{ type: "application/openapi+json", url: "/openapi.json" }],
  };
  test.each([
    [
      "interfaces as a map",
      { [AGENTS]: json({ name: "O", interfaces: { http: { trees: { url: "/v1/trees" } } } }) },
      "pass",
    ],
    ["an A2A card", { [AGENTS]: GONE, "/.well-known/agent-card.json": json(a2a) }, "pass"],
    ["an AI catalog", { [AGENTS]: GONE, "/.well-known/ai-catalog.json": json(catalog) }, "pass"],
    ["an empty name", { [AGENTS]: json({ name: " ", openapi: "/openapi.json" }) }, "fail"],
    ["empty interfaces", { [AGENTS]: json({ name: "O", interfaces: { http: [null, {}], mcp: {} } }) }, "fail"],
    ["an array", { [AGENTS]: json([]) }, "fail"],
  ])("%s", async (_name, routes, verdict) => {
    expect(await verdictWith("agents-json", routes)).toBe(verdict);
  });
});

test("one vendor's conventions earn checklist points, and never move the score", async () => {
  const healthy = await gradeOrchard();
  const card = { name: "Orchard", openapi: "/openapi.json", attestationLadder: [null, {}], attestation: false };
  const without = await gradeOrchard({ routes: { "/icp.json": json({ agent_classes: [{}] }), [AGENTS]: json(card) } });
  expect([without.verdict("icp-json"), without.verdict("attestation")]).toEqual(["fail", "fail"]);
  expect(without.score).toBe(healthy.score);
  expect(without.ax.points).toBe(healthy.ax.points - 2);
});

describe("content-negotiation", () => {
  test.each([
    ["JSON for everyone", json({ name: "Orchard" }), "pass"],
    ["no root at all", GONE, "pass"],
    ["HTML for everyone", html(), "fail"],
    [
      "HTML labelled as markdown",
      (_url, { accept }) => (accept.includes("html") ? html() : markdown("<!doctype html>")),
      "fail",
    ],
    [
      "406 for agents",
      (_url, { accept }) => (accept.includes("html") ? html() : text("text/plain", "No.", 406)),
      "fail",
    ],
  ])("%s", async (_name, answer, verdict) => {
    expect(await verdictWith("content-negotiation", { "/": answer })).toBe(verdict);
  });
});

describe("mcp-declared", () => {
  const serverCard = { name: "orchard", remotes: [{ type: "streamable-http", url: "https://elsewhere.example/mcp" }] };
  const card = (mcp) => ({ [AGENTS]: json({ name: "O", interfaces: { mcp } }) });
  test.each([
    ["a local server", card({ transport: "stdio", command: "orchard-mcp" }), "pass"],
    ["a server card at the older place", { "/.well-known/mcp/server-card.json": json(serverCard) }, "pass"],
    [
      "a server card by way of the AI catalog",
      {
        "/.well-known/ai-catalog.json": json({
          entries: [{ identifier: "o", type: "application/mcp-server-card+json", url: "/mcp/server-card" }],
        }),
        "/mcp/server-card": json(serverCard),
      },
      "pass",
    ],
    ["no transport", card({ command: "orchard-mcp" }), "fail"],
    ["nothing", {}, "fail"],
  ])("%s", async (_name, routes, verdict) => {
    expect(await verdictWith("mcp-declared", routes)).toBe(verdict);
  });
});

describe("linkset", () => {
  const unlinked = { "/": json({}), "/llms.txt": markdown("# Orchard\n\n- [Blog](https://example.com/blog)\n") };
  const catalog = (href) => ({
    "/.well-known/api-catalog": json({ linkset: [{ anchor: "/", "service-desc": [{ href }] }] }),
  });
  test.each([
    ["llms.txt", { "/": json({}) }, "pass"],
    ["a Link header", { "/llms.txt": GONE }, "pass"],
    ["an API catalog", { ...unlinked, ...catalog("/openapi.json") }, "pass"],
    ["a catalog whose link is dead", { ...unlinked, ...catalog("/gone.json") }, "fail"],
    ["nothing", unlinked, "fail"],
  ])("%s", async (_name, routes, verdict) => {
    expect(await verdictWith("linkset", routes)).toBe(verdict);
  });
});

test("capability-discovery needs an operation that is declared and works", async () => {
  const undeclared = await gradeOrchard({ edit: (contract) => delete contract.paths["/capabilities"] });
  expect(undeclared.verdict("capability-discovery")).toBe("fail");
  expect(await verdictWith("capability-discovery", { "/v1/capabilities": GONE })).toBe("fail");
});
