import type { Policy, ProviderResult } from "./result";

export const MAX_PROVIDERS = 5;

export const DEFAULT_POLICY: Policy = {
  max_price_usd: 1,
  max_latency_ms: 5000,
  minimum_agreement: 2,
  // Any tolerance would let two different ids agree.
  numeric_tolerance_percent: 0,
};

export const REASONS = {
  "over-budget": "Over budget",
  "too-slow": "Too slow",
  "http-error": "HTTP error",
  "invalid-json": "Invalid JSON",
  "missing-path": "Missing path",
  "schema-mismatch": "Schema mismatch",
  "not-independent": "Not independent",
  outlier: "Outlier",
} as const;

export type Reason = keyof typeof REASONS;

const STANDINGS = { chosen: "Chosen", agreed: "Agreed", unconfirmed: "Unconfirmed", rejected: "Rejected" };

export const standingTitle = ({ standing, reason }: ProviderResult): string =>
  reason ? REASONS[reason] : STANDINGS[standing];

export const FIXTURE_NOTE =
  "This is a fixture: its providers and their quotes are made up, and served by Assay itself.";

export const policySentence = (policy: Policy): string =>
  `At least ${policy.minimum_agreement} must agree, numbers ${
    policy.numeric_tolerance_percent === 0 ? "exactly" : `within ${policy.numeric_tolerance_percent}%`
  }, each in ${policy.max_latency_ms} ms and for $${policy.max_price_usd} at most.`;
