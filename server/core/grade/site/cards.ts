import { arrayOf, isObject, type JsonObject, objectOf, textOf } from "@/lib/json";
import { addressOf } from "./addresses";
import { Flaw } from "./files";

export interface HttpInterface {
  method: string;
  url: string;
  /** The card says that it needs no key, or does not say. */
  open: boolean;
}

export interface McpInterface {
  transport: string | undefined;
  /** The retired HTTP+SSE transport, whose address takes no POST. */
  isSse: boolean;
  /** Absent for a server that runs locally. */
  url: string | undefined;
  tools: string[];
}

/** What a capability card declares, in any of its dialects. */
export interface Card {
  contracts: string[];
  http: HttpInterface[];
  mcp: McpInterface[];
  /** Addresses of MCP server cards. */
  serverCards: string[];
  attested: boolean;
  /** Where payment is asked for. */
  offerProbe: { method: string; url: string } | undefined;
}

const EMPTY: Card = { contracts: [], http: [], mcp: [], serverCards: [], attested: false, offerProbe: undefined };

const entriesOf = (value: unknown): JsonObject[] =>
  (Array.isArray(value) ? value : Object.values(objectOf(value))).filter(isObject);

const namesOf = (tools: unknown): string[] =>
  arrayOf(tools).flatMap((tool) => textOf(tool) ?? textOf(objectOf(tool).name) ?? []);

const saysSomething = (value: unknown): boolean =>
  textOf(value) !== undefined || Object.values(objectOf(value)).some((member) => textOf(member) !== undefined);

/** A ladder has at least one rung that is named. */
export const declaresLadder = (json: JsonObject): boolean =>
  [json.attestationLadder, json.attestation, json.identityLadder, json.identity, json.ladder]
    .flatMap((value) => (isObject(value) ? (value.ladder ?? value.rungs ?? Object.values(value)) : arrayOf(value)))
    .flat()
    .some(saysSomething);

function httpInterface({ method, url, auth }: JsonObject, base: string): HttpInterface | undefined {
  // Templates must stay as they are written, so that they are known for what they are.
  const address = addressOf(url, base)?.replace(/%7B/g, "{").replace(/%7D/g, "}");
  const open = !auth || /^(?:none|keyless|anonymous|optional|public)\b/i.test(String(textOf(auth)));
  return address === undefined ? undefined : { method: (textOf(method) ?? "GET").toUpperCase(), url: address, open };
}

function mcpInterface(declared: JsonObject, base: string, tools = declared.tools): McpInterface[] {
  const url = addressOf(declared.url ?? declared.endpoint, base);
  const transport = textOf(declared.transport) ?? textOf(declared.type) ?? textOf(objectOf(declared.transport).type);
  const isSse = /\bsse\b/i.test(transport ?? url ?? "") && !/streamable/i.test(transport ?? "");
  return url || textOf(declared.command) ? [{ transport, isSse, url, tools: namesOf(tools) }] : [];
}

export function readAgentsJson(json: JsonObject, base: string): Card | Flaw {
  if (!(textOf(json.name) ?? textOf(objectOf(json.info).title))) return new Flaw("has no name");
  const interfaces = objectOf(json.interfaces);
  const { probe } = objectOf(json.monetization);
  const card: Card = {
    ...EMPTY,
    contracts: [json.openapi, interfaces.openapi, ...entriesOf(json.sources).map(({ path }) => path)].flatMap(
      (link) => addressOf(objectOf(link).url ?? link, base) ?? [],
    ),
    http: entriesOf(interfaces.http).flatMap((entry) => httpInterface(entry, base) ?? []),
    mcp: [interfaces.mcp ?? json.mcp].flat().flatMap((entry) => mcpInterface(objectOf(entry), base)),
    attested: declaresLadder(json),
    offerProbe: httpInterface(objectOf(probe), base),
  };
  return card.contracts.length + card.http.length + card.mcp.length > 0 ? card : new Flaw("declares no interface");
}

export function readA2aCard(json: JsonObject): Card | Flaw {
  if (!textOf(json.name)) return new Flaw("has no name");
  const reachable = [json, ...entriesOf(json.supportedInterfaces)].some(({ url }) => addressOf(url));
  return reachable ? { ...EMPTY, attested: declaresLadder(json) } : new Flaw("declares no interface");
}

export function readServerCard(json: JsonObject, base: string): McpInterface[] | Flaw {
  if (!(textOf(json.name) ?? textOf(objectOf(json.serverInfo).name))) return new Flaw("has no name");
  const remotes = [...entriesOf(json.remotes), ...(isObject(json.transport) ? [json.transport] : [json])];
  const declared = remotes.flatMap((remote) => mcpInterface(remote, base, json.tools));
  return declared.length > 0 ? declared : new Flaw("declares no transport");
}

export function readAiCatalog(json: JsonObject, base: string): Card | Flaw {
  const entries = entriesOf(json.entries).filter(({ url, data }) => addressOf(url, base) || isObject(data));
  if (entries.length === 0) return new Flaw("lists no entry with an address");
  const named = [objectOf(json.host), json, ...entries].some((it) =>
    textOf(it.displayName ?? it.name ?? it.identifier),
  );
  if (!named) return new Flaw("has no name");

  const ofType = (kind: RegExp) => entries.filter((entry) => kind.test(textOf(entry.type ?? entry.mediaType) ?? ""));
  const linked = (kind: RegExp) => ofType(kind).flatMap(({ url }) => addressOf(url, base) ?? []);
  const inline = ofType(/mcp/i).map(({ data }) => readServerCard(objectOf(data), base));
  return {
    ...EMPTY,
    contracts: linked(/openapi|swagger/i),
    serverCards: linked(/mcp/i),
    mcp: inline.flatMap((declared) => (declared instanceof Flaw ? [] : declared)),
  };
}

export function readIcp(json: JsonObject): { attested: boolean } | Flaw {
  const classes = json.agent_classes ?? json.agentClasses;
  const listed = (Array.isArray(classes) ? classes : entriesOf(classes)).some(saysSomething);
  return listed ? { attested: declaresLadder(json) } : new Flaw("lists no agent class");
}
