/// <reference lib="es2024.string" />
import { isProblem } from "@/lib/errors";
import { sendableHeaders } from "../transport/headers";
import type { OutboundRequest } from "../transport/types";
import { expectedStatuses } from "./assertions";
import type { Endpoint } from "./format";
import { asText, fill, fillText, Unfillable, type Variables } from "./variables";

const SAFE_METHODS = new Set(["GET", "HEAD", "OPTIONS"]);
const METHOD_OVERRIDE = /^x-(?:http-)?method(?:-override)?$/i;
const DOT_SEGMENT = /(?:^|\/)\.{1,2}(?:\/|$)/;

/** False when the method is a variable, since that may be anything. */
export const onlyReads = ({ method, headers = {} }: Pick<Endpoint, "method" | "headers">): boolean =>
  SAFE_METHODS.has(method.toUpperCase()) &&
  !Object.keys(headers).some((name) => METHOD_OVERRIDE.test(name) || name.includes("{{"));

/** A variable that opens the path is an address, such as a captured link. Any other stays data. */
function fillPath(path: string, variables: Variables): string {
  const queryStart = path.includes("?") ? path.indexOf("?") : path.length;
  return fillText(path, variables, (value, at) => {
    if (at === 0) return value;
    const encoded = encodeURIComponent(value.toWellFormed());
    if (at > queryStart) return encoded;
    if (DOT_SEGMENT.test(value)) throw new Unfillable("A variable's value would move the request to another path.");
    return encoded.replaceAll("%2F", "/");
  });
}

function pairsOf(fields: Endpoint["query"], variables: Variables): URLSearchParams {
  const filled = Object.entries(fill(fields ?? {}, variables));
  return new URLSearchParams(filled.flatMap(([name, value]) => [value].flat().map((item) => [name, asText(item)])));
}

function urlOf({ path, query }: Endpoint, variables: Variables, target: string): string {
  const filled = fillPath(path, variables);
  const joined = filled === "" || /^[/?]/.test(filled) ? target + filled : `${target}/${filled}`;
  const address = /^https?:\/\//i.test(filled) ? filled : joined;
  if (!URL.canParse(address)) throw new Unfillable("The path does not make a valid address.");
  const url = new URL(address);
  const { origin } = new URL(target);
  if (url.origin !== origin)
    throw new Unfillable(`The request would leave ${origin}, and requests stay on the target's origin.`);
  const more = pairsOf(query, variables).toString();
  if (more) url.search += (url.search ? "&" : "") + more;
  return url.href;
}

export function headersOf({ headers = {} }: Pick<Endpoint, "headers">, variables: Variables): Record<string, string> {
  try {
    return sendableHeaders(
      Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, fillText(String(value), variables)])),
    );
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
    body = typeof value === "string" && headers["content-type"] ? value : JSON.stringify(value);
    headers["content-type"] ??= "application/json";
  }
  const expectsRedirect = expectedStatuses(fill(endpoint.expect, variables)).some(
    (status) => status >= 300 && status < 400,
  );
  const { origin } = new URL(target);
  return { url, method, headers, body, mayFollow: (location) => !expectsRedirect && location.origin === origin };
}
