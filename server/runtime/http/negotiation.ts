import type { IncomingHttpHeaders } from "node:http";
import Negotiator from "negotiator";

export type Representation = "html" | "markdown" | "json";

/** In our order of preference, for a client that has none. */
const OFFERS: Record<string, Representation> = {
  "text/markdown": "markdown",
  "text/plain": "markdown",
  "application/json": "json",
  "text/html": "html",
};

/** These accept anything, and need the page's tags to draw a link's preview. */
const LINK_PREVIEWER =
  /slackbot|twitterbot|facebookexternalhit|linkedinbot|discordbot|telegrambot|whatsapp|mastodon|cardyb|skypeuripreview/i;

export function representationFor(headers: IncomingHttpHeaders): Representation {
  // Next's own navigations accept anything too.
  if (headers.rsc !== undefined || LINK_PREVIEWER.test(headers["user-agent"] ?? "")) return "html";
  const offers = Object.keys(OFFERS).map((type) => `${type};charset=utf-8`);
  const [type = ""] = new Negotiator({ headers }).mediaType(offers)?.split(";") ?? [];
  return OFFERS[type] ?? "markdown";
}

export const acceptsGzip = (acceptEncoding: string | null | undefined): boolean =>
  new Negotiator({ headers: { "accept-encoding": acceptEncoding ?? "" } }).encoding(["gzip"]) === "gzip";
