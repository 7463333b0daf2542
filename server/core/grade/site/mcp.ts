import type { Operation } from "../../openapi/model";
import { sameDomain, withoutSlash } from "./addresses";
import type { McpInterface } from "./cards";
import { sameAsUnknown } from "./catch-all";
import type { Inquiry } from "./inquiry";
import { isEventStream } from "./json-rpc";
import { McpSession, type ToolList } from "./mcp-session";
import { type Authorization, followAuthorization } from "./oauth";
import type { Reply } from "./reply";
import { isMcpPath, type Surfaces } from "./surfaces";
import { toolOperations } from "./tool-operations";

/** A remote MCP server that the host declares, or that was found at a likely address. */
export interface McpServer {
  url: string;
  declaration: McpInterface | undefined;
  /** Undefined when it is on another domain, and so was not called. */
  session: McpSession | undefined;
  /** It listed its tools to a caller with no credentials. */
  open: boolean;
  authorization: Authorization | undefined;
  listing: ToolList | undefined;
  operations: Operation[];
  /** Declared tools that the server does not list, and whether a second listing lacked them too. */
  missingTools: { names: string[]; confirmed: boolean };
}

/** A POST goes to an undeclared address only when a GET shows that something is there, or all else has failed. */
function likelyAddress(inquiry: Inquiry, surfaces: Surfaces, lastResort: boolean): string | undefined {
  const { target, origin, files, agent } = surfaces;
  const refusesAsMcp = !agent.succeeded && /"jsonrpc"\s*:/.test(agent.head);
  if (isMcpPath(target) || (lastResort && refusesAsMcp)) return target;
  const mentioned = surfaces.mcpMentions.find(({ url }) => sameDomain(url, target));
  if (mentioned) return mentioned.url;

  const isComplete = (_body: Uint8Array, headers: Record<string, string>) => isEventStream(headers);
  const look = (base: string) => {
    const url = `${base}/mcp`;
    return inquiry.ask({ id: `mcp address ${url}`, url, headers: { accept: "application/json" }, isComplete });
  };
  const atRoot = look(origin);
  const replies = lastResort ? [look(withoutSlash(origin + new URL(target).pathname)), atRoot] : [atRoot];
  if (replies.some(({ pending }) => pending)) return undefined;
  const present = replies.find(
    (reply) => !reply.barrier && reply.status !== 404 && !reply.isHtml && !sameAsUnknown(reply, files.unknown),
  );
  return (present ?? (lastResort && !atRoot.barrier ? atRoot : undefined))?.asked;
}

function lacking(listing: ToolList | undefined, names: string[]): string[] {
  const listed = new Set(listing?.tools?.map(({ name }) => name));
  return listing?.complete ? names.filter((name) => !listed.has(name)) : [];
}

function missingTools(
  session: McpSession,
  listing: ToolList | undefined,
  declared: string[],
): McpServer["missingTools"] {
  const names = lacking(listing, declared);
  return { names, confirmed: names.length > 0 && lacking(session.listTools(" again"), names).length > 0 };
}

function converse(inquiry: Inquiry, url: string, anonymous: boolean) {
  const session = new McpSession(inquiry, url, anonymous);
  const listing = session.revision ? session.listTools() : undefined;
  return { session, listing, last: listing?.reply ?? session.last };
}

/** A bare 401 at a guessed address may be any API's way of saying "no key". */
const speaksOAuth = ({ pointer, resource }: Authorization) => pointer !== undefined || resource.state === "found";

export function findMcpServer(
  inquiry: Inquiry,
  surfaces: Surfaces,
  { credentialed, lastResort }: { credentialed: boolean; lastResort: boolean },
): McpServer | undefined {
  if (surfaces.serverCard?.reply.pending) return undefined;
  const remotes = surfaces.mcpInterfaces.filter(({ url }) => url !== undefined);
  const own = remotes.filter(({ url }) => sameDomain(url as string, surfaces.target));
  const declaration = own.find(({ isSse }) => !isSse) ?? own[0] ?? remotes[0];
  const url = declaration?.url ?? likelyAddress(inquiry, surfaces, lastResort);
  if (url === undefined) return undefined;

  const none = { open: false, operations: [], missingTools: { names: [], confirmed: false } };
  if (!sameDomain(url, surfaces.target)) {
    return { url, declaration, session: undefined, authorization: undefined, listing: undefined, ...none };
  }

  const keyless = converse(inquiry, url, true);
  const refused: Reply | undefined = keyless.last.status === 401 ? keyless.last : undefined;
  const authorization = refused && followAuthorization(surfaces.files, url, refused);
  const declared = declaration?.tools ?? [];
  // A server may keep some of its tools for callers with credentials.
  const shutOut = refused || keyless.last.status === 403 || lacking(keyless.listing, declared).length > 0;
  const { session, listing } = shutOut && credentialed ? converse(inquiry, url, false) : keyless;

  const isMcp =
    declaration || session.revision || (authorization && (url === surfaces.target || speaksOAuth(authorization)));
  if (!isMcp) return undefined;
  return {
    url,
    declaration,
    session,
    open: keyless.listing?.tools !== undefined,
    authorization,
    listing,
    operations: toolOperations(listing?.tools ?? [], url),
    missingTools: missingTools(session, listing, declared),
  };
}
