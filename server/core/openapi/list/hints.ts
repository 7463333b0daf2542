import type { Intent } from "../intent";
import type { Operation } from "../model";
import { isPlural, isTemplated, keyOf, segmentsOf, stemOf, vocabulary, wordsOf } from "../words";
import { type Input, movesOn } from "./controls";

/** What the request says of the answer. */
export interface Hints {
  /** The stems of the words that name what is asked for. */
  nouns: string[];
  /** What is asked for is named in the plural. */
  plural: boolean;
  /** It calls itself a list or a search. */
  listing: boolean;
  /** It takes a page size, a page or a cursor. */
  paged: boolean;
  /** Its path ends in a parameter, as that of one resource does. */
  single: boolean;
  /** It asks for one thing, or for those that the caller names, so an array in the answer cannot grow. */
  bounded: boolean;
}

type Request = Pick<Operation, "path" | "operationId" | "summary" | "description">;

const SAYS_MANY = /^(?:\S+ ){1,3}(?:list|array|collection) of\b|^\S+ (?:all|every)\b/;
const SAYS_SPECIFIC =
  /^\S+ (?:one|the indicated|the latest) |\ba (?:specific|single|particular) |\b(?:by|with) (?:\w+ )?id\b/;
const GROWS = vocabulary("history log feed timeline activity inventory list data content");
const HEALTH_REPORTS = vocabulary("health healthz healthcheck ready readyz readiness liveness livez");
const SAYS_COUNT = /^\S+ (?:the|a) (?:total )?(?:count|number) of /;
const SAYS_ONE =
  /^\S+ (?:(?:information|details|info) (?:about|for|of|on) )?an? (?!\w+'s|list|page|set|collection|array)/;

function openingOf({ summary, description }: Request): string {
  const text = (summary ?? description ?? "").slice(0, 120).replace(/<\/?\w+>|^\d+\. /g, "");
  return (text.split(/\.\s/, 1)[0] ?? "").trim().toLowerCase();
}

/** Ends as `/tags/{id}` or `/tags/{tagId}` does, and unlike `/tags/{userId}`. */
function endsInOwnId(segments: string[]): boolean {
  const noun = stemOf(keyOf(segments.at(-2) ?? ""));
  const id = keyOf(segments.at(-1) ?? "");
  return id === "id" || (id.endsWith("id") && stemOf(id.slice(0, -2)) === noun);
}

/** Some APIs wrap even one resource in an array. */
function asksForOne(opening: string, ownId: boolean): boolean {
  if (SAYS_COUNT.test(opening) && !/\b(?:per|by|each)\b/.test(opening)) return true;
  if (!ownId && !SAYS_ONE.test(opening) && !SAYS_SPECIFIC.test(opening)) return false;
  const words = wordsOf(opening).slice(1);
  return (
    words.length > 0 &&
    !words.some((word) => GROWS.has(word) || (word.length > 3 && word !== "details" && isPlural(word)))
  );
}

/** As `ids` or `symbols` does; in a search, such a parameter is only a filter. */
function namesTheItems({ required, name, role, in: place }: Input, listing: boolean): boolean {
  const last = wordsOf(name).at(-1) ?? "";
  return required && (last === "ids" || (!listing && role === "filter" && place === "query" && isPlural(last)));
}

export function hintsOf(request: Request, intent: Intent | undefined, inputs: Input[]): Hints {
  const { path, operationId } = request;
  const segments = segmentsOf(path.replace(/\.(?:json|xml|\{\w+\})$/, ""));
  const last = segments.at(-1);
  const single = last?.endsWith("}") ?? false;
  const name = last === undefined || path.includes("#") ? operationId : isTemplated(last) ? undefined : last;
  const words = wordsOf(name ?? "");
  const opening = openingOf(request);
  const saysMany = SAYS_MANY.test(opening);
  const listing = intent === "list" || (intent === "read" && saysMany);
  const paged = inputs.some((input) => input.role === "limit" || movesOn(input));
  return {
    nouns: words.map(stemOf),
    plural: words.some(isPlural),
    listing,
    paged,
    single,
    bounded:
      !paged &&
      (HEALTH_REPORTS.has(keyOf(last ?? "")) ||
        inputs.some((input) => namesTheItems(input, listing || saysMany)) ||
        (!saysMany && asksForOne(opening, single && endsInOwnId(segments)))),
  };
}
