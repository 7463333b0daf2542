import type { JsonObject } from "@/lib/json";
import { coversType, isJsonType } from "../../../openapi/media-type";
import type { Contract, Media, Operation, Response } from "../../../openapi/model";
import { unescapePointerToken } from "../../../openapi/node";
import { shapeOf } from "../../../openapi/shape";
import { type Violation, validateValue } from "../../../openapi/validate";
import { holdsPlaceholder } from "../../../transport/secrets";
import type { Fault } from "../../check";
import type { Reply } from "../reply";

/** A contradiction, and what makes it the same one when it is seen again. */
export type Contradiction = Fault & { kind: string };

export type Conformance =
  | { state: "conforms" }
  | { state: "contradicts"; contradictions: Contradiction[] }
  | { state: "unknown"; reason: string };

const MAX_CONTRADICTIONS = 5;

/** Statuses that say something about the caller, its key or the values that we chose, and nothing about the contract. */
const ABOUT_THE_CALLER = new Set([
  400, 401, 402, 403, 404, 405, 406, 407, 410, 411, 412, 413, 414, 415, 416, 417, 419, 421, 422, 425, 426, 428,
]);
/** From here on, statuses are a server's, a proxy's or a gateway's. */
const FIRST_OF_THE_PLATFORM = 430;

const unknown = (reason: string): Conformance => ({ state: "unknown", reason });

const contradicts = (reply: Reply, ...found: Omit<Contradiction, "exchange">[]): Conformance => ({
  state: "contradicts",
  contradictions: found.slice(0, MAX_CONTRADICTIONS).map((each) => ({ ...each, exchange: reply.exchange })),
});

export const responseFor = ({ responses }: Operation, status: number): Response | undefined =>
  [String(status), `${Math.floor(status / 100)}XX`, "default"]
    .map((name) => responses.find((response) => response.status === name))
    .find((response) => response !== undefined);

const syntaxOf = (type: string) => /(?:\/(?:x-)?|\+)(json|xml|yaml)$/.exec(type)?.[1] ?? type;

/** One JSON, XML or YAML type stands for another of its syntax: a client that asked for the one can read the other. */
const mediaFor = ({ content }: Response, type: string): Media | undefined =>
  content.find((media) => media.type === type) ??
  content.find((media) => syntaxOf(media.type) === syntaxOf(type)) ??
  content.find((media) => coversType(media.type, type)) ??
  content.find((media) => media.type === "application/octet-stream");

/** The schema that a successful reply's JSON is held to. */
export function schemaFor(operation: Operation, reply: Reply): Media["schema"] {
  const response = responseFor(operation, reply.status);
  return response && mediaFor(response, reply.type)?.schema;
}

const MASKED = "The reply repeats a secret, and cannot be checked with that masked.";

/** A placeholder has neither the length nor the format of what it stands for. A missing property is no fault of its. */
function isOfMasking({ at, expected }: Violation, body: unknown): boolean {
  const tokens = at.split("/").slice(1).map(unescapePointerToken);
  const value = tokens.reduce((container, token) => (container as JsonObject | undefined)?.[token], body);
  return !expected.startsWith("the property") && holdsPlaceholder(at + JSON.stringify(value));
}

function bodyConformance(contract: Contract, media: Media, reply: Reply): Conformance {
  const { json, type } = reply;
  const types = media.schema ? shapeOf(media.schema).types : [];
  const anyType = media.type === "*/*";
  if (!isJsonType(type)) {
    const promisesData = anyType && (types.includes("object") || types.includes("array")) && syntaxOf(type) !== "xml";
    return promisesData ? unknown(`It answered with ${type || "no content type"}, not JSON.`) : { state: "conforms" };
  }
  if (json === undefined) {
    // Spring labels a plain string with whichever type was asked for.
    if (anyType && types.includes("string")) return unknown("It answered with plain text under a JSON type.");
    if (reply.tooDeep) return unknown("The body is nested more deeply than Assay reads.");
    if (holdsPlaceholder(reply.text)) return unknown(MASKED);
    const message = `The body is sent as ${type} but is ${reply.size === 0 ? "empty" : "not JSON"}.`;
    return contradicts(reply, {
      kind: "syntax",
      message,
      node: media.node,
      expected: "JSON",
      seen: reply.head.slice(0, 80),
    });
  }
  if (!media.schema) return { state: "conforms" };

  const { violations: all, unchecked } = validateValue(contract, media.schema, json, "response");
  const violations = holdsPlaceholder(reply.text) ? all.filter((violation) => !isOfMasking(violation, json)) : all;
  if (violations.length === 0)
    return all.length > 0 || unchecked ? unknown(unchecked ?? MASKED) : { state: "conforms" };
  const distinct = new Map<string, Contradiction>();
  for (const { at, message, expected, seen, node = media.schema } of violations) {
    // One mistake repeated in every item of a list is one mistake.
    const kind = `${at.replace(/\/\d+(?=\/|$)/g, "/*")} ${expected}`;
    if (!distinct.has(kind)) distinct.set(kind, { kind, message, at, expected, seen, node });
  }
  return contradicts(reply, ...distinct.values());
}

/** Holds a reply's status, content type and body against the contract. */
export function conformanceOf(contract: Contract, operation: Operation, reply: Reply): Conformance {
  const { status, type } = reply;
  const response = responseFor(operation, status);
  if (status === 401 || status === 403) return unknown(`It answered ${status}: checking it takes credentials.`);
  if (status >= FIRST_OF_THE_PLATFORM || ABOUT_THE_CALLER.has(status) || (status >= 400 && response))
    return unknown(`It answered ${status}.`);
  if (status >= 300 && status < 400) {
    return response?.status.startsWith("3")
      ? { state: "conforms" }
      : unknown("It redirected to an address that Assay does not call.");
  }
  if (!response) {
    const documented = operation.responses.map((each) => each.status);
    if (!documented.some((name) => /^[23]/.test(name))) return unknown("The contract documents no success.");
    const message = `It answered ${status}, which the contract does not document.`;
    const node = operation.node.get("responses");
    return contradicts(reply, {
      kind: `status ${status}`,
      message,
      node,
      expected: documented.join(", "),
      seen: `${status}`,
    });
  }
  if (response.unresolved) return unknown("The documented response is behind a broken reference.");
  // A `default` beside documented successes describes the errors.
  if (response.status === "default" && operation.responses.some((each) => each.status.startsWith("2"))) {
    return unknown(`It answered ${status}, which only \`default\` covers.`);
  }
  if (response.content.length === 0 || status === 204 || status === 205) return { state: "conforms" };

  const media = mediaFor(response, type);
  if (media) return bodyConformance(contract, media, reply);
  const [expected, seen] = [response.content.map((each) => each.type).join(" or "), type || "no content type"];
  const message = `It answered with ${seen} where the contract documents ${expected}.`;
  return contradicts(reply, { kind: "content type", message, node: response.node, expected, seen });
}
