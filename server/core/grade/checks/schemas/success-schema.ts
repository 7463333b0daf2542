import { intentOf } from "../../../openapi/intent";
import { isJsonType } from "../../../openapi/media-type";
import type { Operation, Response } from "../../../openapi/model";
import { type Fault, fail, notApplicable, operationCheck } from "../../check";
import {
  isStructured,
  isUnknown,
  outcomeOf,
  successesOf,
  typingOfContent,
  UNRESOLVED,
  untypedBody,
} from "../../contract/bodies";

const isCatchAllError = ({ status, description }: Response) =>
  status === "default" && /\berror\b/i.test(description ?? "") && !/success/i.test(description ?? "");

const mayHaveBody = ({ status }: Response) => !/^[13]|^20[45]$/.test(status);

const FILE_PATH =
  /[/._](?:download|pdf|zip|csv|png|jpe?g|media|image|icon|logo|avatar|thumbnail|file|files(?=\/\{)|raw)(?:\/\{[^/]*)?$/i;
const SAYS_FILE = /\b(?:binary|pdf|zip|csv|excel|xlsx?|png|jpe?g|html|stream|file (?:attached|contents?|download))\b/i;

/** Unless it is declared to be JSON, its headers, its description or its path can show that it is a file. */
const isDownload = ({ path, summary, description: about }: Operation, { headers, description, content }: Response) =>
  headers.includes("content-disposition") ||
  (!content.some(({ type }) => isJsonType(type)) &&
    (SAYS_FILE.test(description ?? "") ||
      /\b(?:binary|downloads? )/i.test((summary ?? about ?? "").slice(0, 40)) ||
      FILE_PATH.test(path)));

/** These answer by their status alone. */
const SIGNAL = /\b(?:ping|heartbeat|healthz?|liveness|readiness|logout|callback|redirects?|forward)\b/i;

/** A write may well answer with no body; a read that documents none has left it out. */
function mustHaveBody(operation: Operation, { status, description }: Response): boolean {
  if (status === "202" || /\b(?:no|empty) (?:content|body|response)\b/i.test(description ?? "")) return false;
  if (SIGNAL.test(`${operation.summary ?? ""} ${operation.path}`)) return false;
  if (operation.method === "GET" || operation.method === "QUERY") return intentOf(operation) !== "act";
  const intent = operation.method === "POST" ? intentOf(operation) : undefined;
  return intent === "read" || intent === "list";
}

export const successSchema = operationCheck({
  id: "success-schema",
  category: "schemas",
  weight: 10,
  title: "Successes have a schema",
  expected: "Each success with a JSON or XML body has a typed schema. Files, redirects and empty replies need none.",
  why: "Without a schema a caller learns what comes back only by calling, and cannot tell when that changes.",
  fix: "Give the response a `content` entry with a `schema`, or document it as 204 if it has no body.",
  failing: ["does not say what it returns", "do not say what they return"],
  appliesTo: ({ method }) => method !== "HEAD" && method !== "OPTIONS",
  judge(operation) {
    if (isUnknown(operation)) return UNRESOLVED;
    const successes = successesOf(operation);
    if (successes.every(isCatchAllError)) return fail("No success response is documented.");
    const faults: Fault[] = [];
    let unknown = false;
    let silent = 0;
    for (const response of successes.filter(mayHaveBody)) {
      const { content, status, node } = response;
      const typing = response.unresolved ? "unknown" : typingOfContent(content);
      if (typing === "unknown") unknown = true;
      if (typing !== "untyped" || isDownload(operation, response)) continue;
      const needsSchema = content.length > 0 ? content.some(isStructured) : mustHaveBody(operation, response);
      if (needsSchema) faults.push(untypedBody(`The ${status} response`, content, node));
      else if (content.length === 0) silent++;
    }
    return silent === successes.length ? notApplicable("No success has a body.") : outcomeOf(faults, unknown);
  },
});
