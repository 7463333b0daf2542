import type { PlanId } from "./plans";

/** Every amount of money is a whole number of these. */
export const MICROS_PER_DOLLAR = 1_000_000;

const dollars = (amount: number) => amount * MICROS_PER_DOLLAR;

/** What one run costs, whether a monitor, a person or an agent asked for it. */
export const PRICES = {
  request: { title: "Request check", micros: 20 },
  outcome: { title: "Verified outcome", micros: 200 },
  effect: { title: "Effect verification", micros: 200 },
  suite: { title: "Suite run", micros: 400 },
  grade: { title: "Monitored grade", micros: 500 },
} as const;

export type WorkKind = keyof typeof PRICES;
export const WORK_KINDS = Object.keys(PRICES) as WorkKind[];

/** By the month. Only a plan that is `metered` can use more than its allowance and its credits. */
export const PLAN_PRICES = {
  free: { fee: 0, allowance: dollars(6), metered: false },
  pro: { fee: dollars(15), allowance: dollars(12), metered: true },
} as const satisfies Record<PlanId, object>;

/** The most metered usage in a subscription's month, until its owner sets another. */
export const DEFAULT_CEILING = dollars(25);
export const MAX_CEILING = dollars(100_000);
export const WARNING_SHARE = 0.8;

/** Each buys as much usage as it costs. */
export const CREDIT_PACKS = [dollars(10), dollars(50), dollars(200)] as const;

/** Runs that cost nothing, in an hour: those that a workspace asks for, its monitors', and any other payer's. */
export const FREE_RUNS_PER_HOUR = { workspace: 300, monitors: 3000, other: 60 } as const;

const MONTH_SECONDS = 30 * 24 * 60 * 60;

export const runsPerMonth = (everySeconds: number): number => Math.ceil(MONTH_SECONDS / everySeconds);

export interface MonthlyUse {
  monitors?: { kind: WorkKind; everySeconds: number; count?: number }[];
  /** Runs on request. */
  runs?: Partial<Record<WorkKind, number>>;
}

/** Of 30 days. `uncovered` is the usage that a plan with no meter would stop short of. */
export function monthlyCost(plan: PlanId, { monitors = [], runs = {} }: MonthlyUse) {
  const { fee, allowance, metered: hasMeter } = PLAN_PRICES[plan];
  const usage = [
    ...monitors.map(({ kind, everySeconds, count = 1 }) => count * runsPerMonth(everySeconds) * PRICES[kind].micros),
    ...WORK_KINDS.map((kind) => (runs[kind] ?? 0) * PRICES[kind].micros),
  ].reduce((sum, micros) => sum + micros);
  const included = Math.min(usage, allowance);
  const metered = hasMeter ? usage - included : 0;
  return { fee, usage, included, metered, uncovered: usage - included - metered, total: fee + metered };
}

/** Rounded down, so that a limit is never more than what was typed. The slack is for binary fractions. */
export const microsOf = (usd: number): number => Math.floor(usd * MICROS_PER_DOLLAR + 1e-4);

const USD = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD", maximumFractionDigits: 6 });

/** Exactly: $15.00, $0.0002. */
export const formatMicros = (micros: number): string => USD.format(micros / MICROS_PER_DOLLAR);
