import type { EffectInput } from "@/lib/effect/result";
import type { Evidence } from "../evidence";
import { Body } from "../suite/body";
import { isEqual } from "../suite/equality";
import { redirectTarget } from "../transport/redirect";
import { type Adapter, type Entry, outOfScope, type Reply, type Shortfall } from "./adapter";
import { shortfallOfFailure, shortfallOfStatus } from "./refusals";

export const MAX_PAGES = 30;
export const MAX_PAGE_BYTES = 8 * 2 ** 20;
const MAX_SCAN_BYTES = 48 * 2 ** 20;
const MAX_PASSES = 3;
const MAX_REDIRECTS = 3;
/** The scan reaches back this far before the marker existed. */
const MARGIN_MS = 60 * 60_000;
/** A clock that is further behind ours than this moves the bound. Less is left to the margin. */
const TOLERATED_SKEW_MS = 5 * 60_000;

/** Yields each request that it needs, and goes on once the exchange of that id is in the evidence. */
type Steps<Result> = Generator<{ id: string; url: string }, Result, void>;

/** One reading of the list from its first page. */
interface Pass {
  /** Each record once, in the order in which they first came. */
  entries: Map<string, Entry>;
  pages: number;
  /** A marked record came twice, unlike: it was edited in between, or its id is not unique. */
  isAmbiguous: boolean;
  shortfall?: Shortfall;
}

export interface Findings {
  entries: Entry[];
  shortfall?: Shortfall;
  since: string | null;
  requests: number;
}

const cutShort = (detail: string): Shortfall => ({ reason: "cut-short", detail });

const PARTIAL: Shortfall = { reason: "more-pages", detail: "The reply is HTTP 206: only a part of the list." };

function sinceBefore(ms: number): string {
  return `${new Date(Math.max(ms - MARGIN_MS, 0)).toISOString().slice(0, 19)}Z`;
}

/**
 * A record slides past a reader only when one that was already read leaves its place. So a pass missed nothing if the
 * next one still has all its records, in the same order. New records do no harm.
 */
function isConfirmedBy(earlier: Pass, later: Pass): boolean {
  const kept = [...later.entries.keys()].filter((key) => earlier.entries.has(key));
  return !later.isAmbiguous && isEqual(kept, [...earlier.entries.keys()]);
}

/** A page is one moment's view, so two unlike records on it are two, whatever their ids. */
function addPage(pass: Pass, page: Entry[]): void {
  const { entries } = pass;
  const onPage = new Map<string, Entry>();
  for (const entry of page) {
    const name = JSON.stringify(entry.id ?? { value: entry.marked ? "marked" : entries.size });
    const twin = onPage.get(name);
    if (twin && entry.id !== undefined && isEqual(twin.value, entry.value)) continue;
    const before = twin ? undefined : entries.get(name);
    if (before && (before.marked || entry.marked) && !isEqual(before.value, entry.value)) pass.isAmbiguous = true;
    onPage.set(name, entry);
    entries.set(twin ? `${name} ${entries.size}` : name, entry);
  }
}

/** The one walk through a list. Observing and judging both follow it, so they cannot disagree about what was read. */
export class Scan {
  #requests = 0;
  #bytes = 0;
  #since: string | null;

  constructor(
    private readonly input: EffectInput,
    private readonly adapter: Adapter,
    private readonly evidence: Evidence,
  ) {
    this.#since = adapter.takesSince ? sinceBefore(Date.parse(input.markerIssuedAt)) : null;
  }

  *steps(): Steps<Findings> {
    const everSeen = new Map<string, Entry>();
    let earlier: Pass | undefined;
    for (let number = 1; ; number++) {
      const pass = yield* this.#pass();
      if (!pass.shortfall && (pass.pages === 1 || (earlier && isConfirmedBy(earlier, pass))))
        return this.#findings(pass.entries);
      for (const [key, entry] of pass.entries) everSeen.set(key, entry);
      if (pass.shortfall) return this.#findings(everSeen, pass.shortfall);
      if (number === MAX_PASSES) {
        const detail = `Records moved or changed each of the ${MAX_PASSES} times that the pages were read.`;
        return this.#findings(everSeen, { reason: "shifting", detail });
      }
      earlier = pass;
    }
  }

  #findings(entries: Pass["entries"], shortfall?: Shortfall): Findings {
    return { entries: [...entries.values()], shortfall, since: this.#since, requests: this.#requests };
  }

  *#pass(): Steps<Pass> {
    const pass: Pass = { entries: new Map(), pages: 0, isAmbiguous: false };
    const { entries } = pass;
    const asked = new Set<string>();
    let promised = Number.POSITIVE_INFINITY;
    let reply = yield* this.#firstPage();
    for (let pages = 1; ; pages++) {
      const ended = (shortfall?: Shortfall) => ({ ...pass, pages, shortfall });
      if ("reason" in reply) return ended(reply);
      const page = this.adapter.read(reply, pages === 1);
      if ("reason" in page) return ended(page);
      addPage(pass, page.entries);
      asked.add(reply.url.href);
      promised = Math.min(promised, page.total ?? promised);
      const next = page.next ?? (reply.status === 206 ? PARTIAL : undefined);
      if (next && "reason" in next) return ended(next);
      if ((next || pages > 1) && page.entries.some(({ id }) => id === undefined))
        return ended({ reason: "unreadable", detail: "A record has no id, so pages cannot be put together." });
      if (!next) {
        const isShort = Number.isFinite(promised) && promised > entries.size;
        const detail = `The list says that it has ${promised} records, and gave ${entries.size}.`;
        return ended(isShort ? { reason: "more-pages", detail } : undefined);
      }
      if (asked.has(next.href)) return ended({ reason: "more-pages", detail: "The list's pages lead in a circle." });
      if (pages === MAX_PAGES) return ended(cutShort(`The list goes on past ${MAX_PAGES} pages.`));
      reply = yield* this.#ask(next);
    }
  }

  /** `since` is read by the other side's clock. If that is behind ours, or unknown, the bound could hide the write. */
  *#firstPage(): Steps<Reply | Shortfall> {
    const isOpening = this.#requests === 0;
    const reply = yield* this.#ask(this.adapter.first(this.#since));
    if (!isOpening || this.#since === null || "reason" in reply) return reply;
    const skew = Date.parse(reply.headers.date ?? "") - Date.parse(this.input.observedAt);
    if (skew >= -TOLERATED_SKEW_MS) return reply;
    this.#since = Number.isNaN(skew) ? null : sinceBefore(Date.parse(this.input.markerIssuedAt) + skew);
    return yield* this.#ask(this.adapter.first(this.#since));
  }

  *#ask(url: URL, redirects = 0): Steps<Reply | Shortfall> {
    if (this.#bytes > MAX_SCAN_BYTES) return cutShort(`The list is larger than ${MAX_SCAN_BYTES / 2 ** 20} MiB.`);
    const id = `read-${String(++this.#requests).padStart(3, "0")}`;
    yield { id, url: url.href };
    const exchange = this.evidence.get(id);
    if (exchange?.failure) return shortfallOfFailure(exchange.failure);
    if (!exchange?.response) throw new Error(`The evidence lacks ${id}.`);

    const { status, headers, truncated } = exchange.response;
    const bytes = this.evidence.bytes(exchange);
    this.#bytes += bytes.length;
    const location = redirectTarget(url, status, headers.location);
    if (location) {
      const next = this.adapter.redirected(url, location);
      if (!next) return outOfScope("A redirect");
      if (redirects === MAX_REDIRECTS) return { reason: "unreadable", detail: `${url.host} keeps redirecting.` };
      return yield* this.#ask(next, redirects + 1);
    }
    const reply = { url, status, headers, body: new Body(bytes) };
    if (status !== 200 && status !== 206) return shortfallOfStatus(reply, this.adapter);
    if (truncated === "size") return cutShort(`A page is larger than ${MAX_PAGE_BYTES / 2 ** 20} MiB.`);
    return truncated ? { reason: "unreachable", detail: "A page did not arrive whole." } : reply;
  }
}
