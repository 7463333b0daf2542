import type { Reply } from "./reply";

const MAX_COMPARED_BYTES = 65_536;
const VOLATILE = /^(?:ts|time|timestamp|date|now|(?:request|trace|correlation)[-_]?id)$/i;

/** Without what differs from one request to the next: the echoed path, times and request ids. */
function template(reply: Reply): string {
  const { pathname } = new URL(reply.asked);
  const steady =
    reply.json === undefined
      ? reply.text
      : JSON.stringify(reply.json, (key, value) => (VOLATILE.test(key) ? 0 : value));
  const text = pathname === "/" ? steady : steady.replaceAll(pathname, "/");
  return reply.succeeded ? text : text.replace(/[0-9a-f-]{8,}|\d+/gi, "0");
}

/** Whether a reply is the one that the host gives for a path that does not exist. */
export function sameAsUnknown(reply: Reply, unknown: Reply): boolean {
  if (reply.status === 0 || reply.status !== unknown.status) return false;
  if (reply.exchange.response?.body === unknown.exchange.response?.body) return true;
  if (reply.isHtml || unknown.isHtml) return reply.isHtml && unknown.isHtml;
  if (reply.size > MAX_COMPARED_BYTES || unknown.size > MAX_COMPARED_BYTES) return false;
  return template(reply) === template(unknown) || sameErrorShape(reply.json, unknown.json);
}

/** Error bodies often carry a fresh time or trace id, so their keys say more than their bytes. */
function sameErrorShape(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  const { error, message } = b as Record<string, unknown>;
  const other = a as Record<string, unknown>;
  const alike = (one: unknown, two: unknown) => JSON.stringify(one) === JSON.stringify(two);
  const saysTheSame = Boolean(error || message) && alike(error, other.error) && alike(message, other.message);
  return saysTheSame && alike(Object.keys(a), Object.keys(b));
}

export const isCatchAll = (reply: Reply, unknown: Reply): boolean => reply.succeeded && sameAsUnknown(reply, unknown);
