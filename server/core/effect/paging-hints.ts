import { isObject } from "@/lib/json";
import { type Reply, spelt } from "./adapter";

/** What a reply says about the rest of its list, in any of the common conventions. */
export interface Hints {
  /** Each value that points to a next page, by where it stands. */
  pointers: Map<string, unknown>;
  /** Where it says that there is more, without saying how to get it. */
  more?: string;
  /** It says outright that there is no more. */
  deniesMore?: true;
  /** It would have said so if there were more. */
  saysEnd: boolean;
  total?: number;
  pageSize?: number;
}

const NEXT = /^(odata)?next(?!js)|^(continuation|continue|cursor|after|scroll|pagetoken|lastevaluatedkey|bookmark)/;
const MORE =
  /^(has|is)?(more|next|nextpage|truncated|incomplete)$|^(has)?more(results|items|records|pages|data|available)/;
/** Set, it says that records are missing. Unset, it says nothing of further pages. */
const PARTIAL = /^(is)?partial(results?)?$|^incompleteresults$|^timedout$/;
const END = /^(is)?(last|lastpage|done|complete)$/;
const TOTAL = /^(odata)?count$|^total(count|items|results|elements|size|records|entries|hits|rows)?$|^numfound$/;
const PAGES = /^(totalpages|pages|pagecount|lastpage|numpages)$/;
const PAGE = /^(page|currentpage|pagenumber)$/;
const PAGE_SIZE = /^(limit|perpage|pagesize|maxresults|size|top|take|first)$/;
/** Whole names, since `page_id` and `created_after` are filters. */
const PLACE = /^(page)?(offset|cursor|skip|start|startat|startindex|after|startingafter|before|token)$/;
const MAX_DEPTH = 6;

const plainName = (name: string) => name.toLowerCase().replace(/^x-(wp-|ms-|pagination-)?|[^a-z]/g, "");

export const isPagingParameter = (name: string): boolean =>
  [PAGE, PLACE, PAGE_SIZE].some((pattern) => pattern.test(plainName(name)));

const countIn = (value: unknown) => (/^\d+$/.test(spelt(value)) ? Number(value) : undefined);

/** Headers, and languages with no booleans, spell them. Under `next`, a 1 is a page. */
function flagIn(name: string, value: unknown): boolean | undefined {
  const text = spelt(value).toLowerCase();
  if (/^(true|false)$/.test(text)) return text === "true";
  return MORE.test(name) && !NEXT.test(name) && /^(1|0|yes|no)$/.test(text) ? /1|yes/.test(text) : undefined;
}

/** Everything around the records. A list of `{rel, href}` links counts as members named by `rel`. */
function* membersOf(value: unknown, path: string, depth: number): Generator<[string, string, unknown]> {
  if (!isObject(value) || depth > MAX_DEPTH) return;
  for (const [name, member] of Object.entries(value)) {
    if (!Array.isArray(member)) yield [path + name, name, member];
    else if (/links?$/i.test(name))
      for (const link of member.filter(isObject)) yield [path + name, spelt(link.rel ?? link.relation), link];
    yield* membersOf(member, `${path}${name}.`, depth + 1);
  }
}

export function hintsIn({ body, headers, url }: Reply): Hints {
  const hints: Hints = { pointers: new Map(), saysEnd: /rel="?(last|first|prev)/.test(headers.link ?? "") };
  const place: { page?: number; pages?: number; where?: string } = {};
  const fromHeaders = Object.entries(headers).map(([name, value]) => [`the ${name} header`, name, value] as const);
  for (const [name, value] of url.searchParams) {
    if (PAGE_SIZE.test(plainName(name))) hints.pageSize = countIn(value);
    if (PAGE.test(plainName(name))) place.page = countIn(value);
  }

  for (const [where, given, raw] of [...fromHeaders, ...membersOf(body.json, "", 0)]) {
    const name = plainName(given);
    const value = flagIn(name, raw) ?? raw;
    const count = countIn(value);
    if (typeof value === "boolean") {
      if (value && PARTIAL.test(name)) hints.more ??= where;
      if (!MORE.test(name) && !END.test(name)) continue;
      if (value === MORE.test(name)) hints.more ??= where;
      else hints.saysEnd = hints.deniesMore = true;
    } else if (NEXT.test(name) || (name === "offset" && typeof value === "string" && count === undefined)) {
      if (value === null || value === "") hints.saysEnd = true;
      else hints.pointers.set(where, isObject(value) ? (value.href ?? value.url ?? value.link ?? value) : value);
    } else if (name === "contentrange") hints.total = countIn(spelt(value).split("/")[1]) ?? hints.total;
    else if (count === undefined) continue;
    else if (TOTAL.test(name)) {
      hints.total = Math.max(hints.total ?? 0, count);
      // A bare `count` is as often the length of this page.
      if (name !== "count") hints.saysEnd = true;
    } else if (PAGES.test(name)) Object.assign(place, { pages: count, where });
    else if (PAGE.test(name)) place.page = count;
    else if (PAGE_SIZE.test(name)) hints.pageSize = count;
  }

  if (place.pages !== undefined) {
    if (place.pages > Math.max(place.page ?? 1, 1)) hints.more ??= place.where;
    else hints.saysEnd = true;
  }
  return hints;
}
