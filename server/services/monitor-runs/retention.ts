import { DOWNGRADE_GRACE_DAYS, PLANS, type PlanId } from "@/lib/plans";

export const DAY_MS = 24 * 60 * 60 * 1000;
const LONGEST_DAYS = Math.max(...Object.values(PLANS).map(({ historyDays }) => historyDays));

const daysBefore = (now: Date, days: number) => new Date(now.getTime() - days * DAY_MS);

/** The start of the history that a workspace is shown. */
export const visibleSince = ({ plan }: { plan: PlanId }, now: Date): Date => daysBefore(now, PLANS[plan].historyDays);

/** The start of the history that must not be deleted: after a downgrade, more than is shown. */
export function keptSince(workspace: { plan: PlanId; downgraded_at: Date | null }, now: Date): Date {
  const inGrace = workspace.downgraded_at !== null && workspace.downgraded_at > daysBefore(now, DOWNGRADE_GRACE_DAYS);
  return inGrace ? daysBefore(now, LONGEST_DAYS) : visibleSince(workspace, now);
}
