import { type Intent, intentOf } from "./intent";
import { type Collection, collectionIn } from "./list/collection";
import { type Input, inputsOf, movesOn } from "./list/controls";
import { type Hints, hintsOf } from "./list/hints";
import { isJsonType } from "./media-type";
import type { ListTraits, Operation, Response } from "./model";
import { nonNullShapeOf, shapeOf } from "./shape";

type Candidate = Omit<Operation, "list">;

const LISTING_METHODS = new Set(["GET", "QUERY", "POST", "TOOL"]);
/** With a limit, these walk a list as a cursor would. */
const MOVES_WINDOW = /^(?:range|since|until|before|after)$/i;
const PAGING_HEADER = /^link$|^content-range$|total|pag(?:e|ing|ination)|next|cursor|continuation/;

const isUpload = ({ required, schema }: Input) => required && schema && shapeOf(schema).keyword("format") === "binary";

/** A GET reads unless it says otherwise. A POST or a tool must show that it does, or it may only echo what it made. */
function reads({ method, requestBody }: Candidate, intent: Intent | undefined, inputs: Input[]): boolean {
  if (method === "GET" || method === "QUERY") return true;
  if (inputs.some(({ role }) => role === "limit") && inputs.some(movesOn)) return true;
  const answersEachItem =
    requestBody?.content.some(({ schema }) => schema && shapeOf(schema).types[0] === "array") || inputs.some(isUpload);
  return (intent === "list" || intent === "read") && !answersEachItem;
}

function collectionOf(method: string, { content, unresolved }: Response, hints: Hints): Collection | undefined {
  const typed = content.filter((media) => media.schema);
  const schema = (typed.find(({ type }) => isJsonType(type)) ?? typed[0])?.schema;
  if (schema) {
    const collection = collectionIn(nonNullShapeOf(schema), hints);
    return hints.bounded && !/next|cursor|pag|more|token|marker/i.test(collection?.continuation ?? "")
      ? undefined
      : collection;
  }
  // With no schema, as with most tools, the name has to tell: leaving the schema out must not be a way to pass.
  const mayBeJson = !unresolved && (content.length === 0 || content.some(({ type }) => isJsonType(type)));
  const saysSo =
    hints.listing && !hints.bounded && (hints.paged || (!hints.single && (method !== "POST" || hints.plural)));
  return mayBeJson && saysSo ? { itemsPath: [], continuation: undefined } : undefined;
}

/** A path parameter names the list, unless it ends the path, as in `/books/by-author/{name}`. */
const filters = ({ name, role, in: place }: Input, path: string) =>
  role === "filter" &&
  (place === "path"
    ? path.endsWith(`{${name}}`) || path.includes(`={${name}}`)
    : place !== "header" && place !== "cookie");

/** How an operation that returns a collection can be kept small; undefined for any other. */
export function detectList(operation: Candidate): ListTraits | undefined {
  const { method, path, responses } = operation;
  if (!LISTING_METHODS.has(method)) return undefined;
  const answer =
    responses.find(({ status }) => status === "200" || status === "206" || status === "2XX") ??
    responses.find(({ status }) => status === "default" && !responses.some((other) => other.status.startsWith("2")));
  if (!answer) return undefined;

  const intent = intentOf(operation);
  if (method !== "GET" && intent === "create") return undefined;
  // Some APIs act through GET, and name the action in the path's fragment or query.
  if (/[#?]Action=/.test(path) && (intent === "create" || intent === "act")) return undefined;
  const inputs = inputsOf(operation);
  if (!reads(operation, intent, inputs)) return undefined;

  const collection = collectionOf(method, answer, hintsOf(operation, intent, inputs));
  if (!collection) return undefined;

  const limits = inputs.filter(({ role }) => role === "limit");
  return {
    itemsPath: collection.itemsPath,
    limit: limits.find(({ name }) => /limit|page|results|top/i.test(name)) ?? limits[0],
    continuation:
      (inputs.find(movesOn) ?? inputs.find(({ name }) => limits.length > 0 && MOVES_WINDOW.test(name)))?.name ??
      collection.continuation ??
      answer.headers.find((name) => PAGING_HEADER.test(name)),
    filter: inputs.find((input) => filters(input, path))?.name,
    fields: inputs.find(({ role, in: place }) => role === "fields" && place !== "path")?.name,
  };
}
