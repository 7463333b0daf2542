import { isProblem } from "@/lib/errors";
import { MAX_DOCUMENT_BYTES } from "../../openapi/limits";
import type { Contract } from "../../openapi/model";
import { addressOf, sameDomain } from "./addresses";
import { isCatchAll } from "./catch-all";
import { type Lead, leadsFrom, leadsIn } from "./contract-leads";
import type { Inquiry } from "./inquiry";
import type { Reply } from "./reply";
import type { FrontDoor } from "./surfaces";

export interface Published {
  contract: Contract;
  reply: Reply;
}

export interface Look {
  reply: Reply;
  /** What was there instead of a contract. */
  outcome: string;
  /** Why the contract may be there all the same. */
  doubt?: string;
}

export interface ContractSearch {
  found: Published | undefined;
  looks: Look[];
}

const AT_ONCE = 8;
const WHOLE_DOCUMENT_TIMEOUT_MS = 60_000;
const MAX_LARGE_DOCUMENTS = 2;

/** Looks for the contract that a host publishes, a few places at a time, until `reserve` requests are left. */
export function searchForContract(inquiry: Inquiry, door: FrontDoor, reserve: number): ContractSearch {
  door.files.followMove();
  const looks: Look[] = [];
  const tried = new Set<string>();
  let largeDocuments = 0;

  const whole = (reply: Reply): Reply => {
    const mayBeContract = reply.succeeded && /^\s*\{|^\s*["']?[\w-]+["']?\s*:/m.test(reply.head) && !reply.isHtml;
    if (reply.exchange.response?.truncated !== "size" || !mayBeContract) return reply;
    if (largeDocuments++ >= MAX_LARGE_DOCUMENTS) return reply;
    const { url, headers } = reply.exchange.request;
    const limits = { maxBytes: MAX_DOCUMENT_BYTES, timeoutMs: WHOLE_DOCUMENT_TIMEOUT_MS };
    return inquiry.ask({ id: `whole ${url}`, url, headers: { accept: headers.accept ?? "*/*" }, ...limits });
  };

  // The address itself may be the contract's. Anything else there is no news.
  if (/openapi|swagger/.test(door.agent.head) || new URL(door.target).pathname !== "/") {
    const seen = examine(inquiry, door, { url: door.target, basis: "usual" }, whole(door.agent));
    if ("contract" in seen) return { found: seen, looks };
    if (/\.(?:json|ya?ml)$/.test(door.target)) looks.push(seen);
  }

  let leads = leadsFrom(door);
  while (leads.length > 0 && !inquiry.waiting) {
    const next = nextLeads(leads, tried, Math.floor((inquiry.left - reserve) / costOf(door)));
    if (next.length === 0) break;
    const replies = next.map(({ url }) => door.files.get(url));
    for (const [index, lead] of next.entries()) {
      if (inquiry.waiting) break;
      tried.add(lead.url);
      const reply = whole(replies[index] as Reply);
      const seen = examine(inquiry, door, lead, reply);
      if ("contract" in seen) return { found: seen, looks };
      if (reply.exchange.failure?.code !== "not-sent") looks.push(seen);
      if (lead.page) leads = [...leadsIn(reply, door, lead.loadedBy), ...leads];
    }
  }
  return { found: undefined, looks };
}

/** A host that redirects every unknown path, as to a sign-in page, takes two requests for each look. */
const costOf = ({ files }: FrontDoor) => 1 + (files.movedTo ? 0 : (files.unknown.exchange.redirects?.length ?? 0));

/** Leads of one basis go together, so that a host which says where its contract is gets no guesses. */
function nextLeads(leads: Lead[], tried: Set<string>, affordable: number): Lead[] {
  const next = new Map<string, Lead>();
  for (const lead of leads) {
    if (tried.has(lead.url) || next.has(lead.url)) continue;
    const [first] = next.values();
    const alone = first && (first.basis !== lead.basis || new URL(first.url).pathname === "/openapi.json");
    if (alone || next.size >= Math.min(AT_ONCE, affordable)) break;
    next.set(lead.url, lead);
  }
  return [...next.values()];
}

function examine(inquiry: Inquiry, { files, target }: FrontDoor, lead: Lead, reply: Reply): Published | Look {
  const foreign = !sameDomain(lead.url, target);
  const look = (outcome: string, doubt?: string): Look => ({ reply, outcome, doubt });
  if (reply.succeeded && reply.isHtml && !reply.barrier) return look("an HTML page");
  const doubt = files.doubt(reply);
  // A dead link to someone else's site, which was never said to be the contract, casts no doubt.
  if (doubt) return look(doubt, foreign && lead.basis === "mentioned" && !looksDeliberate(lead) ? undefined : doubt);
  if (!reply.succeeded) return look(`HTTP ${reply.status}`);

  const contract = inquiry.contractIn(reply);
  if (!contract) return look("not read yet");
  if (isProblem(contract)) {
    return look(isCatchAll(reply, files.unknown) ? "the reply to any unknown path" : contract.message);
  }
  if (contract.operations.length === 0) {
    const unread = contract.brokenReferences().find(({ cause }) => cause === "unread");
    return look("an OpenAPI document with no operations", unread?.message);
  }
  if (foreign && lead.basis === "mentioned" && !describes(contract, target)) return look("the contract of another API");
  return { contract, reply };
}

const looksDeliberate = ({ url, page }: Lead) => !page && /openapi|swagger/i.test(url);

const describes = ({ operations }: Contract, target: string) =>
  operations.some(({ servers }) => servers.some((server) => sameDomain(addressOf(server, target) ?? target, target)));
