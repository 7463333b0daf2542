import { type Intent, intentOf } from "./intent";
import { type Collection, collectionIn, type Hints } from "./list/collection";
import { type Input, inputsOf, movesOn } from "./list/controls";
import { isJsonType } from "./media-type";
import type { ListTraits, Operation, Response } from "./model";
import { nonNullShapeOf } from "./shape";
import { isTemplated, segmentsOf, stemOf, wordsOf } from "./words";

type Candidate = Omit<Operation, "list">;

const LISTING_METHODS = new Set(["GET", "QUERY", "POST", "TOOL"]);
const PAGING_HEADER = /^link$|^content-range$|total|pag(?:e|ing|ination)|next|cursor|continuation/;

/** A GET reads unless it says otherwise. A POST or a tool must show that it does, or it may only echo what it made. */
function reads({ method }: Candidate, intent: Intent | undefined, inputs: Input[]): boolean {
  const pagesThrough = inputs.some(({ role }) => role === "limit") && inputs.some(movesOn);
  if (pagesThrough) return method === "GET" || intent !== "create";
  if (method === "GET" || method === "QUERY") return true;
  return intent === "list" || (intent === "read" && (method === "TOOL" || inputs.some(isPaging)));
}

const isPaging = (input: Input) => input.role === "limit" || movesOn(input);

function hintsOf({ path, operationId }: Candidate, intent: Intent | undefined, inputs: Input[]): Hints {
  const last = segmentsOf(path)
    .at(-1)
    ?.replace(/\.(?:json|xml|\{\w+\})$/, "");
  const single = last?.endsWith("}") ?? false;
  const names = last === undefined || path.includes("#") ? operationId : isTemplated(last) ? undefined : last;
  return {
    nouns: wordsOf(names ?? "").map(stemOf),
    listing: intent === "list",
    paged: inputs.some(isPaging),
    single,
  };
}

function collectionOf(response: Response, hints: Hints): Collection | undefined {
  const typed = response.content.filter((media) => media.schema);
  const schema = (typed.find(({ type }) => isJsonType(type)) ?? typed[0])?.schema;
  return schema && collectionIn(nonNullShapeOf(schema), hints);
}

/** A path parameter names the list, unless it ends the path, as in `/books/by-author/{name}`. */
const filters = ({ name, role, in: place }: Input, path: string) =>
  role === "filter" && (place === "path" ? path.endsWith(`{${name}}`) : place !== "header" && place !== "cookie");

/** How an operation that returns a collection can be kept small; undefined for any other. */
export function detectList(operation: Candidate): ListTraits | undefined {
  const { method, path, responses } = operation;
  if (!LISTING_METHODS.has(method)) return undefined;
  const answer =
    responses.find(({ status }) => status === "200" || status === "206" || status === "2XX") ??
    responses.find(({ status }) => status === "default" && !responses.some((other) => other.status.startsWith("2")));
  if (!answer) return undefined;

  const intent = intentOf(operation);
  if (method === "POST" && intent === "create") return undefined;
  // Some APIs act through GET, and name the action in the path's fragment or query.
  if (/[#?]Action=/.test(path) && (intent === "create" || intent === "act")) return undefined;
  const inputs = inputsOf(operation);
  if (!reads(operation, intent, inputs)) return undefined;

  // Few tools declare their output, so the name has to tell.
  const undeclared = method === "TOOL" && intent === "list" && answer.content.length === 0;
  const collection = undeclared
    ? { itemsPath: [], continuation: undefined }
    : collectionOf(answer, hintsOf(operation, intent, inputs));
  if (!collection) return undefined;

  const limits = inputs.filter(({ role }) => role === "limit");
  return {
    itemsPath: collection.itemsPath,
    limit: limits.find(({ name }) => /limit|page|results|top/i.test(name)) ?? limits[0],
    continuation:
      inputs.find(movesOn)?.name ?? collection.continuation ?? answer.headers.find((name) => PAGING_HEADER.test(name)),
    filter: inputs.find((input) => filters(input, path))?.name,
    fields: inputs.find(({ role, in: place }) => role === "fields" && place !== "path")?.name,
  };
}
