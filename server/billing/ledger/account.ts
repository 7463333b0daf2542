import type { PlanId } from "@/lib/plans";
import { DEFAULT_CEILING, PLAN_PRICES, PRICES, WARNING_SHARE } from "@/lib/prices";

/** A row of `billing_accounts`, with its amounts as numbers. */
export interface Account {
  workspace_id: string;
  plan: PlanId;
  subscribed: boolean;
  period_start: Date;
  period_end: Date;
  ceiling: number | null;
  credits: number;
  allowance_used: number;
  credits_used: number;
  meter_used: number;
  level: number;
  told: number;
}

export interface Draw {
  allowance: number;
  credits: number;
  meter: number;
}

export const BUDGET_STATES = ["ok", "warning", "stopped"] as const;
export const STOPPED = BUDGET_STATES.indexOf("stopped");

const CHEAPEST = Math.min(...Object.values(PRICES).map(({ micros }) => micros));

export const NEW_PERIOD = { allowance_used: 0, credits_used: 0, meter_used: 0, level: 0, told: 0 };

export const monthStart = (time: Date, monthsOn = 0): Date =>
  new Date(Date.UTC(time.getUTCFullYear(), time.getUTCMonth() + monthsOn));

/** A month that lacks the day ends on its last. */
function monthsAfter(time: Date, months: number): Date {
  const sameDay = new Date(time);
  sameDay.setUTCMonth(time.getUTCMonth() + months);
  if (sameDay.getUTCDate() !== time.getUTCDate()) sameDay.setUTCDate(0);
  return sameDay;
}

/** A subscription's next period is assumed until word of it arrives. Any other month is the calendar's, by UTC. */
function periodAt({ subscribed, period_end }: Account, now: Date) {
  if (!subscribed) return { period_start: monthStart(now), period_end: monthStart(now, 1) };
  let months = 0;
  while (monthsAfter(period_end, months + 1) <= now) months++;
  return { period_start: monthsAfter(period_end, months), period_end: monthsAfter(period_end, months + 1) };
}

/** What was used on a larger plan must not use up the smaller one's allowance. */
export const restarted = (account: Account, now: Date): Account => ({
  ...account,
  ...NEW_PERIOD,
  period_start: now,
  period_end: monthStart(now, 1),
});

/** The account as it stands at a time, on the plan that its workspace has by then. */
export function caughtUp(stored: Account, plan: PlanId, now: Date): Account {
  const account = { ...stored, plan };
  if (now >= account.period_end) return { ...account, ...NEW_PERIOD, ...periodAt(account, now) };
  if (plan === stored.plan) return account;
  const isSmaller = PLAN_PRICES[plan].allowance < PLAN_PRICES[stored.plan].allowance;
  return isSmaller && !account.subscribed ? restarted(account, now) : reassessed(account);
}

/** With no subscription nothing is charged, so there is no ceiling unless one was set. */
export function ceilingOf({ plan, ceiling, subscribed }: Account): number {
  if (!PLAN_PRICES[plan].metered) return 0;
  return ceiling ?? (subscribed ? DEFAULT_CEILING : Number.POSITIVE_INFINITY);
}

const fundsOf = (account: Account): Draw => ({
  allowance: Math.max(0, PLAN_PRICES[account.plan].allowance - account.allowance_used),
  credits: account.credits,
  meter: Math.max(0, ceilingOf(account) - account.meter_used),
});

export const totalOf = ({ allowance, credits, meter }: Draw): number => allowance + credits + meter;

export const roomOf = (account: Account): number => totalOf(fundsOf(account));

export const usedOf = (account: Account): number => account.allowance_used + account.credits_used + account.meter_used;

/** Takes from the allowance, then credits, then the meter. What none of them covers is not charged. */
export function draw(account: Account, micros: number): Draw {
  const funds = fundsOf(account);
  const allowance = Math.min(micros, funds.allowance);
  const credits = Math.min(micros - allowance, funds.credits);
  const meter = Math.min(micros - allowance - credits, funds.meter);
  account.allowance_used += allowance;
  account.credits -= credits;
  account.credits_used += credits;
  account.meter_used += meter;
  return { allowance, credits, meter };
}

/** The warning goes by the ceiling, or where there is no meter by all that there is to spend. */
export function levelOf(account: Account): number {
  const [room, ceiling, used] = [roomOf(account), ceilingOf(account), usedOf(account)];
  if (room < CHEAPEST) return STOPPED;
  const share = ceiling > 0 ? 1 - room / ceiling : used / (used + room);
  // The slack is for binary fractions. With no ceiling the share is not a number.
  return share >= WARNING_SHARE - 1e-12 ? 1 : 0;
}

/** After an owner has changed what may be spent, running out again is news again. */
export function reassessed(account: Account): Account {
  const level = levelOf(account);
  return { ...account, level, told: Math.min(account.told, level) };
}
