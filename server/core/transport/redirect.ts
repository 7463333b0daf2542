import type { Message } from "./connection";
import { withoutHeaders } from "./headers";
import { isCredentialHeader } from "./secrets";

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

/** Where a reply redirects to, if it does and says so intelligibly. */
export function redirectTarget(from: URL, status: number, location: string | undefined): URL | undefined {
  if (!REDIRECT_STATUSES.has(status) || !location) return undefined;
  // Header bytes arrive as Latin-1, and browsers read those of a location as UTF-8.
  const text = Buffer.from(location, "latin1").toString();
  return URL.canParse(text, from.href) ? new URL(text, from) : undefined;
}

/** The request that follows a redirect, by the rules that browsers use. */
export function redirected(message: Message, status: number, url: URL): Message {
  const becomesGet = status === 303 ? message.method !== "HEAD" : status < 303 && message.method === "POST";
  const leavesOrigin = url.origin !== message.url.origin;
  const headers = withoutHeaders(
    message.headers,
    (name) =>
      (becomesGet && name.startsWith("content-")) || (leavesOrigin && (name === "host" || isCredentialHeader(name))),
  );
  return becomesGet ? { url, method: "GET", headers } : { ...message, url, headers };
}
