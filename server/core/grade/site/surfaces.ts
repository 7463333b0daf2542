import {
  type Card,
  type McpInterface,
  readA2aCard,
  readAgentsJson,
  readAiCatalog,
  readIcp,
  readServerCard,
} from "./cards";
import { bestOf, contentOf, FILE_BYTES, type File, Files } from "./files";
import type { Inquiry } from "./inquiry";
import { type Link, readApiCatalog, typedLinks } from "./links";
import { type LlmsTxt, readLlmsTxt } from "./llms-txt";
import type { Reply } from "./reply";

/** The first eight requests, which go out together: the root, and the files that may point to a contract. */
export interface FrontDoor {
  target: string;
  origin: string;
  files: Files;
  /** The root as a browser gets it, and as a client that asks for markdown or JSON does. */
  browser: Reply;
  agent: Reply;
  /** The typed links of the root and of the API catalog. */
  links: Link[];
  llms: File<LlmsTxt>;
  agentsJson: File<Card>;
  aiCatalog: File<Card>;
  apiCatalog: File<Link[]>;
}

/** The files that are looked for once the first have been read. */
export interface Surfaces extends FrontDoor {
  card: File<Card>;
  /** Every card that was found: a host may publish several kinds. */
  cards: Card[];
  icp: File<{ attested: boolean }>;
  /** Undefined when a card had already declared an MCP interface. */
  serverCard: File<McpInterface[]> | undefined;
  mcpInterfaces: McpInterface[];
  /** The addresses in llms.txt that look like an MCP server's. */
  mcpMentions: LlmsTxt["links"];
}

export const ROOT_EXCHANGES = { browser: "root as a browser", agent: "root as an agent" };

const BROWSER = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";
const AGENT = "text/markdown, application/json;q=0.9";

export const isMcpPath = (url: string): boolean => /\/mcp\/?$/i.test(new URL(url).pathname) && !/\/docs?\b/.test(url);

export function knock(inquiry: Inquiry, target: string, seed: number): FrontDoor {
  const { origin } = new URL(target);
  const root = (id: string, accept: string) =>
    inquiry.ask({ id, url: target, headers: { accept }, maxBytes: FILE_BYTES });
  const browser = root(ROOT_EXCHANGES.browser, BROWSER);
  const agent = root(ROOT_EXCHANGES.agent, AGENT);
  const files = new Files(inquiry, origin, seed, agent);
  const apiCatalog = files.readJson(`${origin}/.well-known/api-catalog`, readApiCatalog);
  return {
    target,
    origin,
    files,
    browser,
    agent,
    links: [...typedLinks(agent), ...typedLinks(browser), ...(contentOf(apiCatalog) ?? [])],
    llms: files.read(`${origin}/llms.txt`, readLlmsTxt),
    agentsJson: files.readJson(`${origin}/.well-known/agents.json`, readAgentsJson),
    aiCatalog: files.readJson(`${origin}/.well-known/ai-catalog.json`, readAiCatalog),
    apiCatalog,
  };
}

export function readSurfaces(door: FrontDoor): Surfaces {
  const { origin, files, agentsJson, aiCatalog } = door;
  const first = bestOf(agentsJson, aiCatalog);
  const card =
    first.state === "found"
      ? first
      : bestOf(first, files.readJson(`${origin}/.well-known/agent-card.json`, readA2aCard));
  const cards = [...new Set([agentsJson, aiCatalog, card])].flatMap((file) => contentOf(file) ?? []);

  const declared = cards.flatMap(({ mcp }) => mcp);
  const serverCardUrl =
    cards.flatMap(({ serverCards }) => serverCards)[0] ?? `${origin}/.well-known/mcp/server-card.json`;
  const serverCard = declared.length > 0 ? undefined : files.readJson(serverCardUrl, readServerCard);
  return {
    ...door,
    card,
    cards,
    icp: files.readJson(`${origin}/icp.json`, readIcp),
    serverCard,
    mcpMentions: contentOf(door.llms)?.links.filter(({ url }) => isMcpPath(url)) ?? [],
    mcpInterfaces: [...declared, ...(contentOf(serverCard) ?? [])],
  };
}
