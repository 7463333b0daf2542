import { sameDomain } from "./addresses";
import { probe } from "./calls/caller";
import { pathNamesAnAction } from "./calls/sample";
import type { HttpInterface } from "./cards";
import type { Inquiry } from "./inquiry";
import type { Reply } from "./reply";
import type { Surfaces } from "./surfaces";

/** An endpoint that a card declares, and its replies: a second one only when the first said that it is not there. */
export interface Endpoint extends HttpInterface {
  replies: Reply[];
}

export interface DeclaredEndpoints {
  endpoints: Endpoint[];
  /** The payment boundary that a card declares; it has no reply when it is not safe to call. */
  offer: { url: string; reply: Reply | undefined } | undefined;
}

const MAX_ENDPOINTS = 3;

export function callDeclaredEndpoints(inquiry: Inquiry, { cards, target }: Surfaces): DeclaredEndpoints {
  const callable = ({ method, url }: Pick<HttpInterface, "method" | "url">) =>
    method === "GET" && !/[{}]|\/:\w|%3C/.test(url) && sameDomain(url, target);
  const get = (id: string, url: string) =>
    inquiry.ask({ ...probe(id, { url, headers: { accept: "application/json, */*;q=0.8" } }, target), anonymous: true });

  const boundary = cards.find(({ offerProbe }) => offerProbe)?.offerProbe;
  const endpoints = cards
    .flatMap(({ http }) => http)
    .filter((endpoint) => callable(endpoint) && !pathNamesAnAction(new URL(endpoint.url).pathname))
    .slice(0, MAX_ENDPOINTS)
    .map((endpoint) => {
      const first = get(`declared ${endpoint.url}`, endpoint.url);
      return {
        ...endpoint,
        replies: first.saysAbsent ? [first, get(`declared ${endpoint.url} again`, endpoint.url)] : [first],
      };
    });
  return {
    endpoints,
    offer: boundary && {
      url: boundary.url,
      reply: callable(boundary) ? get("payment boundary", boundary.url) : undefined,
    },
  };
}
