import LinkHeader from "http-link-header";
import { clip } from "@/lib/clip";
import type { Difference, SHORTFALLS } from "@/lib/effect/result";
import type { Body } from "../suite/body";
import { exactJson } from "../suite/exact-json";

export interface Shortfall {
  reason: (typeof SHORTFALLS)[number];
  /** One sentence that names the cause. */
  detail: string;
  retryAfterSeconds?: number;
}

export interface Reply {
  url: URL;
  status: number;
  headers: Record<string, string>;
  body: Body;
}

export interface Entry {
  /** Undefined for a record that has none. */
  id: string | undefined;
  value: unknown;
  /** Only on a record that has the marker. */
  marked?: { url: string | null; quoted: boolean; differences: Difference[] };
}

export interface Page {
  entries: Entry[];
  /** Undefined on the last page; a shortfall when there are more that cannot be read. */
  next?: URL | Shortfall;
  /** How many records the whole list says that it has. */
  total?: number;
}

/** How one kind of receiving system is read. Every method is pure. */
export interface Adapter {
  headers?: Record<string, string>;
  /** Whether `first` can leave out records that were last changed before a time. */
  takesSince?: true;
  first(since: string | null): URL;
  /** What to ask for after a redirect; undefined when it leads outside the connection's scope. */
  redirected(from: URL, to: URL): URL | undefined;
  read(reply: Reply, isFirst: boolean): Page | Shortfall;
  bounds(since: string | null): string;
  /** What a 404 may mean here. */
  notFound: string;
}

const PREVIEW_LENGTH = 80;

export const clipped = (text: string, most = PREVIEW_LENGTH): string => clip(text, most);

/** `String` would throw on a JSON object with a member named `toString`. */
export const spelt = (value: unknown): string => (typeof value === "object" ? "" : String(value ?? ""));

export const difference = (field: string, expected: unknown, seen: unknown): Difference => ({
  field,
  expected: exactJson(expected),
  seen: seen === undefined ? "nothing" : exactJson(seen),
});

/** Some systems change the case of what they store. Markers have one length, so none is part of another. */
export const hasMarker = (text: string, marker: string): boolean => text.toLowerCase().includes(marker);

export const outOfScope = (what: string): Shortfall => ({
  reason: "out-of-scope",
  detail: `${what} leads outside the connection's scope, so it was not followed.`,
});

export const unreadable = (detail: string): Shortfall => ({ reason: "unreadable", detail });

export function linkedNext({ headers: { link }, url }: Reply): URL | Shortfall | undefined {
  if (!link || !/next/i.test(link)) return undefined;
  try {
    const [next] = LinkHeader.parse(link).rel("next");
    return next && new URL(next.uri, url);
  } catch {
    return { reason: "more-pages", detail: "The Link header speaks of a next page, but cannot be read." };
  }
}
