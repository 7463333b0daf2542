import type { JsonObject } from "../json";

export const ADAPTERS = ["github", "http", "fixture"] as const;
export type AdapterName = (typeof ADAPTERS)[number];

export const ADAPTER_TITLES: Record<AdapterName, string> = {
  github: "GitHub issues",
  http: "HTTP JSON collection",
  fixture: "Tutorial fixture",
};

export interface GitHubSource {
  adapter: "github";
  /** The API's root, with no closing slash. */
  url: string;
  repositories: string[];
}

export interface CollectionSource {
  adapter: "http";
  url: string;
  itemsPath: string;
  markerField: string;
  idField: string;
  nextPath?: string;
  cursorParameter?: string;
  unpaged?: boolean;
  header?: string;
}

/** Where a connection reads, and how. None of it is secret. */
export type Source = GitHubSource | CollectionSource | { adapter: "fixture" };

export interface EffectInput {
  target: string;
  contractId: string;
  verificationId: string;
  correlationKey: string;
  source: Source;
  repository: string | null;
  marker: string;
  expected: JsonObject;
  /** No write can hold the marker before this. Both times are by Assay's clock. */
  markerIssuedAt: string;
  observedAt: string;
}

export const VERDICTS = ["verified", "contradicted", "indeterminate"] as const;
export type EffectVerdict = (typeof VERDICTS)[number];

/** Why a scan did not see all that it set out to. */
export const SHORTFALLS = [
  "rate-limited",
  "refused",
  "unreachable",
  "unreadable",
  "out-of-scope",
  "cut-short",
  "more-pages",
  "shifting",
] as const;

export const REASONS = ["matches", "differs", "several", "none-found", "only-quoted", "masked", ...SHORTFALLS] as const;
export type Reason = (typeof REASONS)[number];

export interface Difference {
  field: string;
  expected: string;
  seen: string;
}

export interface MarkedRecord {
  id: string;
  url: string | null;
  /** It has the marker only inside a quotation. */
  quoted: boolean;
  differences: Difference[];
}

export interface EffectResult {
  verdict: EffectVerdict;
  reason: Reason;
  summary: string;
  recovery: string;
  authorisesWrite: false;
  retryAfterSeconds: number | null;
  observedAt: string;
  /** How many records have the marker. `records` holds the first few. */
  matches: number;
  records: MarkedRecord[];
  scan: { complete: boolean; bounds: string; since: string | null; requests: number; recordsRead: number };
  caveat: string;
}

export const MARKER_CAVEAT =
  "A marker is correlation, not proof of who wrote: anyone who has seen it can put it in a record.";

export const contractPath = (id: string): string => `/dashboard/effects/${id}`;
