/// <reference lib="es2024.string" />
import { isProblem } from "@/lib/errors";
import { sendableHeaders } from "../transport/headers";
import type { OutboundRequest } from "../transport/types";
import { expectedStatuses } from "./assertions";
import { exactJson } from "./exact-json";
import { fillExpectation } from "./fill-expectation";
import type { Endpoint } from "./format";
import { asText, fill, fillText, Unfillable, type Variables } from "./variables";

const SAFE_METHODS = new Set(["GET", "HEAD", "OPTIONS"]);
const METHOD_OVERRIDE = /^x-(?:http-)?method(?:-override)?$/i;
const DOT_SEGMENT = /(?:^|[/\\])(?:\.|%2e){1,2}(?:[/\\?#]|$)/i;

/** False when the method is a variable, since that may be anything. */
export const onlyReads = ({ method, headers = {} }: Pick<Endpoint, "method" | "headers">): boolean =>
  SAFE_METHODS.has(method.toUpperCase()) &&
  !Object.keys(headers).some((name) => METHOD_OVERRIDE.test(name) || name.includes("{{"));

/** A variable that opens the path is an address, such as a captured link. Any other stays data. */
function fillPath(path: string, variables: Variables): string {
  const queryStart = path.includes("?") ? path.indexOf("?") : path.length;
  return fillText(path, variables, (value, { name, start, end }) => {
    const text = asText(value);
    const encoded = encodeURIComponent(text.toWellFormed());
    if (start > queryStart) return encoded;
    // Without its id, a request for one thing would be a request for all of them.
    const isSegment = path[start - 1] === "/" && /^[/?]?$/.test(path.charAt(end));
    if (isSegment && (value === null || /^\/*$/.test(text)))
      throw new Unfillable(`The variable {{${name}}} is empty, which would move the request to another path.`);
    if (DOT_SEGMENT.test(text))
      throw new Unfillable(`The value of {{${name}}} would move the request to another path.`);
    return start === 0 ? text : encoded.replaceAll("%2F", "/");
  });
}

function pairsOf(fields: Endpoint["query"], variables: Variables): URLSearchParams {
  const filled = Object.entries(fill(fields ?? {}, variables));
  return new URLSearchParams(filled.flatMap(([name, value]) => [value].flat().map((item) => [name, asText(item)])));
}

function urlOf({ path, query }: Endpoint, variables: Variables, target: string): string {
  const filled = fillPath(path, variables);
  const { origin } = new URL(target);
  // A link that the API gave has the base path in it already.
  const isLink = path.startsWith("{{") && `${origin}${filled}/`.startsWith(`${target}/`);
  const joined = filled === "" || /^[/?]/.test(filled) ? (isLink ? origin : target) + filled : `${target}/${filled}`;
  const address = /^https?:\/\//i.test(filled) ? filled : joined;
  if (!URL.canParse(address)) throw new Unfillable("The path does not make a valid address.");
  const url = new URL(address);
  if (url.origin !== origin)
    throw new Unfillable(`The request would leave ${origin}, and requests stay on the target's origin.`);
  const more = query && pairsOf(query, variables).toString();
  if (more) url.search += (url.search ? "&" : "") + more;
  return url.href;
}

export type HeaderSource = Pick<Endpoint, "headers" | "basicAuth">;

export function headersOf({ headers = {}, basicAuth }: HeaderSource, variables: Variables): Record<string, string> {
  const filled = Object.entries(headers).map(([name, value]) => [name, fillText(String(value), variables)]);
  if (basicAuth) {
    const pair = [basicAuth.user, basicAuth.password].map((part) => fillText(String(part), variables)).join(":");
    filled.push(["authorization", `Basic ${Buffer.from(pair).toString("base64")}`]);
  }
  try {
    return sendableHeaders(Object.fromEntries(filled));
  } catch (error) {
    throw isProblem(error) ? new Unfillable(error.message) : error;
  }
}

/** The request of an endpoint requirement. Throws `Unfillable` for one that must not be sent. */
export function requestOf(
  endpoint: Endpoint,
  variables: Variables,
  target: string,
): Omit<OutboundRequest, "id"> & { method: string; headers: Record<string, string> } {
  if (endpoint.blocked) throw new Unfillable(`It is blocked: ${endpoint.blocked}`);
  const method = fillText(endpoint.method, variables).toUpperCase();
  if (!/^[A-Z-]+$/.test(method) || method === "CONNECT")
    throw new Unfillable("The method is not one that can be sent.");
  const url = urlOf(endpoint, variables, target);
  const headers = headersOf(endpoint, variables);
  let body: string | undefined;
  if (endpoint.form) {
    body = pairsOf(endpoint.form, variables).toString();
    headers["content-type"] ??= "application/x-www-form-urlencoded";
  } else if (endpoint.body !== undefined) {
    const value: unknown = fill(endpoint.body, variables);
    body = typeof value === "string" ? value : exactJson(value);
    headers["content-type"] ??= "application/json";
  }
  const statuses = expectedStatuses(fillExpectation(endpoint.expect, variables));
  const expectsRedirect = statuses.some((status) => status >= 300 && status < 400);
  const unpaced = endpoint.cleanup || statuses.includes(429) || statuses.includes(503);
  // A write that is redirected, as to a sign-in page, has not been done, whatever that page answers.
  const follows = SAFE_METHODS.has(method) && !expectsRedirect;
  const { origin } = new URL(target);
  const mayFollow = (location: URL) => follows && location.origin === origin;
  // A second try would hide an outage from the gate.
  return { url, method, headers, body, unpaced, mayFollow, finalStatuses: [503] };
}
