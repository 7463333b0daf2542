import type { GradeInput } from "@/lib/grade/result";
import type { Contract } from "../../openapi/model";
import { sameDomain } from "./addresses";
import { type Probing, startProbing } from "./calls/probing";
import { type ContractSearch, searchForContract } from "./contract-search";
import { callDeclaredEndpoints, type DeclaredEndpoints } from "./declared-endpoints";
import type { Inquiry } from "./inquiry";
import { findMcpServer, type McpServer } from "./mcp";
import type { Reply } from "./reply";
import { type FrontDoor, knock, readSurfaces, type Surfaces } from "./surfaces";

/** What was seen of a live API. */
export interface Site extends Surfaces, DeclaredEndpoints {
  credentialed: boolean;
  search: ContractSearch;
  /** The caller's, else the one that the host publishes. */
  contract: Contract | undefined;
  mcp: McpServer | undefined;
  /** Undefined when there is no OpenAPI contract to call. */
  probing: Probing | undefined;
  /** Every reply of the run. */
  replies: Reply[];
}

/** Kept back from the search for a contract, so that one found late can still be tried, and a supplied one fully. */
const RESERVE = { published: 14, supplied: 32 };
/** The later files, the bad requests and the API's own unknown path. */
const SIDE_REQUESTS = 7;
const MCP_REQUESTS = 5;
/** Of the requests left for operations; the rest repeat calls. */
const FIRST_CALL_SHARE = 0.7;

function callCount(inquiry: Inquiry, { agentsJson }: FrontDoor): number {
  const card = agentsJson.state === "found" ? agentsJson.content : undefined;
  const declared = card ? Math.min(card.http.length, 3) + (card.mcp.length > 0 ? MCP_REQUESTS : 0) : 0;
  return Math.max(3, Math.floor((inquiry.left - SIDE_REQUESTS - declared) * FIRST_CALL_SHARE));
}

/** Why a host's first replies leave nothing to go on; undefined when it answered. */
export function silenceOf(replies: Reply[]): string | undefined {
  const unheard = (reply: Reply) =>
    reply.barrier ?? (reply.status >= 500 ? `${reply.asked} answered ${reply.status}.` : undefined);
  if (replies.every(unheard)) return unheard(replies.find(({ sent }) => sent) ?? (replies[0] as Reply));
  const blocked = replies.every((reply) => reply.status === 403 && reply.isHtml);
  return blocked ? `${replies[0]?.asked} refuses every request with a 403 page.` : undefined;
}

/**
 * Plans a live grade and reads it, from evidence alone. Gives undefined while the first replies are wanted, and a
 * sentence when the host could not be heard. Until `inquiry` has stopped waiting, the site is only partly seen.
 */
export function survey(inquiry: Inquiry, input: GradeInput, supplied: Contract | undefined): Site | string | undefined {
  const { target, baseUrl, seed = 0, retry = [] } = input;
  const credentialed = (input.headers?.length ?? 0) > 0;
  const door = knock(inquiry, target, seed);
  door.files.get(`${door.origin}/openapi.json`);
  if (inquiry.waiting) return undefined;
  const silence = silenceOf(inquiry.replies);
  if (silence) return silence;

  const search = searchForContract(inquiry, door, supplied ? RESERVE.supplied : RESERVE.published);
  if (inquiry.waiting) return undefined;
  const contract = supplied ?? search.found?.contract;
  const count = callCount(inquiry, door);

  const surfaces = readSurfaces(door);
  const mcp = findMcpServer(inquiry, surfaces, { credentialed, lastResort: !contract });
  const declared = callDeclaredEndpoints(inquiry, surfaces);
  const publishedAt = supplied ? undefined : search.found?.reply.url;
  // Credentials are for the origin that was named, so with them the redirects are followed each time.
  const { movedTo } = door.files;
  const home = movedTo && !credentialed && sameDomain(movedTo, target) ? target.replace(door.origin, movedTo) : target;
  const settings = { target: home, baseUrl, publishedAt, seed, retry, credentialed, count };
  const finish = contract && startProbing(inquiry, door.files, contract, settings);
  return {
    ...surfaces,
    ...declared,
    credentialed,
    search,
    contract,
    mcp,
    probing: finish?.(),
    replies: inquiry.replies,
  };
}
