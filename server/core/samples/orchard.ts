import { type Answer, json, type SampleApi, text } from "./answer";
import { HARVESTS, orchardContract, TREES } from "./orchard-contract";

const LLMS_TXT = `# Orchard

> A sample API that comes with Assay: fruit trees and their harvests. Reading needs no key.

- [OpenAPI contract](/openapi.json)
- [Capability card](/.well-known/agents.json)
`;

const FILES: Record<string, Answer> = {
  "/llms.txt": text("text/markdown", LLMS_TXT),
  "/openapi.json": json(orchardContract),
  "/.well-known/agents.json": json({
    name: "Orchard",
    openapi: "/openapi.json",
    interfaces: { http: [{ method: "GET", url: "/v1/trees", auth: "none" }] },
    attestationLadder: [
      { rung: "anonymous", durability: "ephemeral" },
      { rung: "grower token", durability: "durable" },
    ],
  }),
  "/icp.json": json({
    agent_classes: [{ id: "grower", fit: "Keeps an orchard's records.", flow: "List trees, then harvests." }],
  }),
  "/v1/capabilities": json({ name: "Orchard", contract: "/openapi.json" }),
};

const problem = (status: number, detail: string) => json({ status, detail }, status, "application/problem+json");

function page(items: Record<string, unknown>[], required: string[], parameters: URLSearchParams): Answer {
  const [limit, start] = [Number(parameters.get("limit") ?? 20), Number(parameters.get("cursor") ?? 0)];
  if (!Number.isInteger(limit) || limit < 1 || limit > 100)
    return problem(400, "`limit` must be a whole number from 1 to 100.");
  const fields = parameters.get("fields")?.split(",").concat(required);
  const data = items
    .slice(start, start + limit)
    .map((item) => Object.fromEntries(Object.entries(item).filter(([name]) => fields?.includes(name) ?? true)));
  return json({ data, nextCursor: start + limit < items.length ? String(start + limit) : null });
}

function answer({ pathname, searchParams }: URL, accept: string): Answer {
  if (pathname === "/") {
    return accept.includes("text/html")
      ? text("text/html", "<!doctype html><title>Orchard</title><h1>Orchard</h1><p>A sample API that comes with Assay.")
      : text("text/markdown", LLMS_TXT);
  }
  if (pathname === "/v1/trees") {
    const species = searchParams.get("species");
    return page(
      TREES.filter((tree) => !species || tree.species === species),
      ["id", "species"],
      searchParams,
    );
  }
  const [, treeId, harvests] = /^\/v1\/trees\/([^/]+)(\/harvests)?$/.exec(pathname) ?? [];
  if (treeId === undefined) return FILES[pathname] ?? problem(404, "There is nothing at this path.");
  const tree = TREES.find(({ id }) => id === treeId);
  if (!tree) return problem(404, `There is no tree ${treeId}.`);
  if (!harvests) return json(tree);
  const picked = HARVESTS.filter((it) => it.treeId === treeId && it.picked >= (searchParams.get("since") ?? ""));
  return page(picked, ["id", "picked", "kilograms"], searchParams);
}

/** The sample that does what its contract says. */
export const orchard: SampleApi = (url, { accept = "" }) => {
  const { status, headers, body } = answer(url, accept);
  return { status, body, headers: { ...headers, link: '</openapi.json>; rel="service-desc"', vary: "Accept" } };
};
