import { objectOf } from "@/lib/json";
import type { Exchange } from "@/lib/receipt/format";
import { type Adapter, type Reply, type Shortfall, spelt } from "./adapter";

const DEFAULT_WAIT_SECONDS = 60;

export function shortfallOfFailure({ code, message }: NonNullable<Exchange["failure"]>): Shortfall {
  if (code !== "not-sent") return { reason: code === "refused" ? "refused" : "unreachable", detail: message };
  const [, seconds = DEFAULT_WAIT_SECONDS] = /for (\d+) s\b/.exec(message) ?? [];
  return { reason: "rate-limited", detail: message, retryAfterSeconds: Number(seconds) };
}

/** Times are measured on the other side's own clock. */
function secondsToWait(headers: Reply["headers"]): number {
  const { "retry-after": after = "", "x-ratelimit-reset": reset, "x-ratelimit-remaining": left, date = "" } = headers;
  if (/^\d{1,9}$/.test(after)) return Number(after);
  const until = after ? Date.parse(after) : left === "0" ? Number(reset) * 1000 : Number.NaN;
  const seconds = Math.ceil((until - Date.parse(date)) / 1000);
  return Number.isSafeInteger(seconds) && seconds > 0 ? seconds : DEFAULT_WAIT_SECONDS;
}

/** For any status but 200, 206 and a redirect. */
export function shortfallOfStatus({ url, status, headers, body }: Reply, { notFound }: Adapter): Shortfall {
  const answered = `${url.host} answered HTTP ${status}`;
  const tellsOfLimit =
    "retry-after" in headers ||
    headers["x-ratelimit-remaining"] === "0" ||
    /rate limit/i.test(spelt(objectOf(body.json).message));
  if (status === 429 || (status === 403 && tellsOfLimit))
    return { reason: "rate-limited", detail: `${answered}: a rate limit.`, retryAfterSeconds: secondsToWait(headers) };
  if (status === 404) return { reason: "refused", detail: `${answered}: ${notFound}.` };
  if (status >= 500) return { reason: "unreachable", detail: `${answered}.` };
  return { reason: status >= 400 ? "refused" : "unreadable", detail: `${answered}.` };
}
