import { MCP_PATH } from "../mcp/http";
import { SERVER_INFO } from "../mcp/server";
import { route } from "../runtime/http/route";
import { endpoints, endpointsFor } from "../services/endpoints";
import type { Seller } from "../services/payments/offer";
import { REST_BASE } from "./base";
import { monetization, offerText } from "./offer-contract";

const ABOUT = "Tells people and AI agents whether an API can be trusted, and proves it with a signed receipt.";

const toolsFor = (caller: "keyless" | "keyed") => endpointsFor(caller).map(({ tool }) => tool);

/** A route that serves one of the files by which an agent finds Assay, as this deployment's address makes it. */
export const surface = (type: string, content: (ownUrl: string, seller: Seller) => unknown) =>
  route(async (_request, { runtime }) => {
    const body = content(runtime.settings.url, runtime);
    const headers = { "content-type": type, "access-control-allow-origin": "*", "cache-control": "no-cache" };
    return new Response(typeof body === "string" ? body : JSON.stringify(body), { headers });
  });

export const llmsTxt = (url: string, seller: Seller) => `# Assay

> ${ABOUT} It finds an API's contract, calls the API to see whether it keeps that contract, and grades it from A+ to F.

Grading needs no key:

\`\`\`sh
curl ${url}/grade/api.example.com
curl ${url}${REST_BASE}/score-api --json '{"specUrl": "https://api.example.com/openapi.json"}'
\`\`\`

Monitors need an API key, sent as \`Authorization: Bearer <key>\`. A person makes one at ${url}/dashboard/keys.

\`\`\`sh
curl ${url}${REST_BASE}/monitors -H "Authorization: Bearer $KEY" --json '{"name": "Orders", "url": "https://api.example.com/orders"}'
\`\`\`

${offerText(seller)}

## Interfaces

- [MCP server](${url}${MCP_PATH}): Streamable HTTP transport. With no key: ${toolsFor("keyless").join(", ")}. With a key: ${toolsFor("keyed").join(", ")}.
- [OpenAPI contract](${url}/openapi.json): the same operations as REST, below ${REST_BASE}.
- [Capability card](${url}/.well-known/agents.json)

## Optional

- [Connect an agent](${url}/connect): configuration for the common MCP hosts.
- [The checks](${url}/checks): what is graded, and why.
- [Signing keys](${url}/.well-known/jwks.json): to check a receipt offline.
`;

const ladder = (url: string) => [
  {
    rung: "anonymous",
    durability: "ephemeral",
    grants: "Grades, document scores and receipt checks, limited by address.",
  },
  {
    rung: "api-key",
    durability: "durable",
    grants: "A workspace's monitors, history, incidents and receipts.",
    obtain: `${url}/dashboard/keys`,
  },
];

export const agentsJson = (url: string, seller: Seller) => ({
  name: "Assay",
  description: ABOUT,
  openapi: `${url}/openapi.json`,
  interfaces: {
    http: endpointsFor("keyless").map(({ method, path, useCase }) => ({
      method,
      url: url + REST_BASE + path,
      auth: "none",
      description: useCase.description,
    })),
    mcp: { transport: "streamable-http", url: url + MCP_PATH, tools: endpoints().map(({ tool }) => tool) },
  },
  attestationLadder: ladder(url),
  monetization: monetization(seller),
});

export const icpJson = (url: string) => ({
  agent_classes: [
    {
      id: "integrator",
      fit: "Is about to rely on an API that it does not know.",
      flow: "discover_domain, verify_domain, then search_spec.",
    },
    {
      id: "builder",
      fit: "Writes or changes an API.",
      flow: "score_api, get_scorecard, mend, then diff_specs before release.",
    },
    {
      id: "operator",
      fit: "Keeps APIs working for a team, and has a key.",
      flow: "create_monitor, then list_incidents.",
    },
  ],
  ladder: ladder(url),
});

export const apiCatalog = (url: string) => ({
  linkset: [
    {
      anchor: url + REST_BASE,
      "service-desc": [{ href: `${url}/openapi.json`, type: "application/json" }],
      "service-doc": [{ href: `${url}/docs`, type: "text/html" }],
      status: [{ href: `${url}/health`, type: "application/json" }],
    },
  ],
});

export const SERVER_CARD_TYPE = "application/mcp-server-card+json";

export const serverCard = (url: string) => ({
  name: `${new URL(url).hostname
    .replace(/[^\w.-]/g, "")
    .split(".")
    .reverse()
    .join(".")}/${SERVER_INFO.name}`,
  title: SERVER_INFO.title,
  version: SERVER_INFO.version,
  description: ABOUT,
  websiteUrl: url,
  remotes: [
    {
      type: "streamable-http",
      url: url + MCP_PATH,
      headers: [
        { name: "Authorization", description: "`Bearer <API key>`, for monitors.", isRequired: false, isSecret: true },
      ],
    },
  ],
});

export const aiCatalog = (url: string) => ({
  specVersion: "1.0",
  host: { displayName: "Assay" },
  entries: [
    {
      identifier: `urn:air:${new URL(url).hostname}:mcp:assay`,
      displayName: "Assay",
      type: SERVER_CARD_TYPE,
      url: `${url}${MCP_PATH}/server-card`,
    },
  ],
});
