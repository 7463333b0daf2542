import type { CollectionSource, EffectInput } from "@/lib/effect/result";
import { arrayOf, isObject, type JsonObject, objectOf } from "@/lib/json";
import { descend } from "../suite/body";
import { isEqual, isNumber } from "../suite/equality";
import { exactJson } from "../suite/exact-json";
import {
  type Adapter,
  clipped,
  difference,
  type Entry,
  hasMarker,
  linkedNext,
  outOfScope,
  type Page,
  type Reply,
  type Shortfall,
  spelt,
  unreadable,
} from "./adapter";
import { type Hints, hintsIn, isPagingParameter } from "./paging-hints";

/** A list of just this length that says nothing of its end is more likely one page of a longer one. */
const USUAL_PAGE_SIZES = [10, 15, 20, 25, 30, 40, 50, 100, 200, 250, 500, 1000, 2000, 5000, 10_000];

const morePages = (detail: string): Shortfall => ({ reason: "more-pages", detail });

const longAsText = (_key: string, value: unknown) => (typeof value === "bigint" ? String(value) : value);

/** A contract gives a long integer as text, which is the only way that it keeps every digit. Many APIs omit nulls. */
const meets = (seen: unknown, expected: unknown) =>
  isEqual(JSON.parse(JSON.stringify(seen ?? null, longAsText)), expected);

/** Why a page that reads well may still not show what is there. */
function doubtAbout({ body }: Reply, entries: Entry[], { itemsPath }: CollectionSource): Shortfall | undefined {
  // GraphQL and others answer 200 with what they could get.
  if (itemsPath !== "errors" && arrayOf(objectOf(body.json).errors).length > 0)
    return unreadable("The reply reports errors beside its records, so some may be missing.");
  // A repeated write that brings its own id looks just like a record that is listed twice.
  const [first, second] = entries.filter(({ marked }) => marked);
  if (first?.id !== undefined && isEqual(first.value, second?.value))
    return unreadable("A page lists the marked record twice, alike in every field, so it may be one record or two.");
  return undefined;
}

function entryOf(record: JsonObject, { marker, expected }: EffectInput, source: CollectionSource): Entry {
  const id = descend(record, source.idField);
  const entry = { id: isNumber(id) || (typeof id === "string" && id !== "") ? String(id) : undefined, value: record };
  if (!hasMarker(exactJson(descend(record, source.markerField) ?? null), marker)) return entry;
  // Sorted, since a receipt does not keep the order of keys.
  const differences = Object.keys(expected)
    .sort()
    .flatMap((path) => {
      const seen = descend(record, path);
      return meets(seen, expected[path]) ? [] : [difference(path, expected[path], seen)];
    });
  return { ...entry, marked: { url: null, quoted: false, differences } };
}

export function collectionAdapter(input: EffectInput, source: CollectionSource): Adapter {
  const list = new URL(source.url);
  const bare = ({ origin, pathname }: URL) => origin + pathname.replace(/\/$/, "");

  /** The scope is the list's address with its filters. Only the place in the list may change. */
  function withinScope(url: URL): URL | undefined {
    if (bare(url) !== bare(list)) return undefined;
    const scoped = new URL(url.origin + url.pathname + url.search);
    for (const name of new Set(list.searchParams.keys())) {
      if (isPagingParameter(name)) continue;
      const filter = list.searchParams.getAll(name);
      if (!url.searchParams.has(name)) for (const value of filter) scoped.searchParams.append(name, value);
      else if (!isEqual(url.searchParams.getAll(name), filter)) return undefined;
    }
    return scoped;
  }

  function pointedNext(reply: Reply, { pointers, more, deniesMore }: Hints): URL | undefined {
    const { nextPath, cursorParameter } = source;
    const stated = nextPath === undefined ? undefined : reply.body.at(nextPath);
    // Some APIs give a cursor on the last page too.
    if (cursorParameter && stated && spelt(stated) && (more || !deniesMore)) {
      const next = new URL(reply.url);
      next.searchParams.set(cursorParameter, spelt(stated));
      return next;
    }
    const address = [stated, ...pointers.values()].find((value) => /^(https?:\/\/|[/?])/.test(spelt(value)));
    return (address !== undefined && URL.parse(spelt(address), reply.url.href)) || undefined;
  }

  function nextOf(reply: Reply, hints: Hints, length: number, isFirst: boolean): Page["next"] {
    const next = linkedNext(reply) ?? pointedNext(reply, hints);
    if (next) return next instanceof URL ? (withinScope(next) ?? outOfScope("The link to the next page")) : next;
    const { nextPath, cursorParameter } = source;
    const isUnfollowed = nextPath && reply.body.at(nextPath) && !(cursorParameter && hints.deniesMore);
    const sign =
      hints.more ??
      [...hints.pointers.keys()].find((where) => where !== nextPath) ??
      (isUnfollowed ? nextPath : undefined);
    if (sign) return morePages(`The reply tells of more pages (${clipped(sign)}), which Assay cannot follow.`);
    if (!isFirst || hints.saysEnd || source.unpaged || length === 0) return undefined;
    if (length !== hints.pageSize && !USUAL_PAGE_SIZES.includes(length)) return undefined;
    return morePages(`The reply has exactly ${length} records and does not say that the list ends, so it may go on.`);
  }

  return {
    headers: { accept: "application/json" },
    notFound: "the list's address may be wrong, or hidden from this secret",
    first: () => list,
    redirected(from, to) {
      // A redirect that adds a filter or drops the place in the list would hide records.
      return withinScope(to) && new URL(to.origin + to.pathname + from.search);
    },
    read(reply, isFirst) {
      const { itemsPath } = source;
      const records = reply.body.json === undefined ? undefined : reply.body.at(itemsPath);
      if (!Array.isArray(records) || !records.every(isObject))
        return unreadable(`The reply ${itemsPath ? `has no list of records at ${itemsPath}` : "is not a JSON list"}.`);
      const hints = hintsIn(reply);
      const entries = records.map((record) => entryOf(record, input, source));
      const next = doubtAbout(reply, entries, source) ?? nextOf(reply, hints, records.length, isFirst);
      return { entries, next, total: hints.total };
    },
    bounds: () => `The ${source.markerField} field of every record that ${clipped(source.url, 300)} listed.`,
  };
}
