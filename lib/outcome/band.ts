import type { OutcomeResult, ProviderResult } from "./result";

/** For drawing only: the verdict is judged in exact decimals. */
export interface Band {
  /** The values that would agree with every member of the leading group. */
  from: number;
  to: number;
  /** Where a value is on the scale, from 0 to 1. One that is far off is held at an end. */
  placeOf(value: number): number;
  isOffScale(value: number): boolean;
}

/** How many widths of the band the scale may reach to either side, so that a wild value does not hide the band. */
const REACH = 3;

/** A provider's value, if it was compared as a number that a double can tell from its neighbours. */
export function numberOf({ preview, reason }: ProviderResult): number | undefined {
  const value = Number(preview ?? Number.NaN);
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER && (!reason || reason === "outlier") ? value : undefined;
}

export function bandOf({ providers, agreement, policy }: OutcomeResult): Band | undefined {
  const leading = providers
    .filter(({ name }) => agreement.providers.includes(name))
    .flatMap((each) => numberOf(each) ?? []);
  if (leading.length === 0) return undefined;
  const kept = Math.max(1 - policy.numeric_tolerance_percent / 100, 1e-6);
  const reaches = leading.map((value) => [value * kept, value / kept]);
  const from = Math.max(...reaches.map((ends) => Math.min(...ends)));
  const to = Math.min(...reaches.map((ends) => Math.max(...ends)));

  const values = providers.flatMap((each) => numberOf(each) ?? []);
  const reach = to > from ? REACH * (to - from) : Number.POSITIVE_INFINITY;
  const low = Math.max(Math.min(from, ...values), from - reach);
  const high = Math.min(Math.max(to, ...values), to + reach);
  return {
    from,
    to,
    placeOf: (value) => (high > low ? 0.08 + 0.84 * Math.max(0, Math.min((value - low) / (high - low), 1)) : 0.5),
    isOffScale: (value) => value < low || value > high,
  };
}
