/** Every limit that depends on the plan. `monitors` is null where there is no limit. */
export const PLANS = {
  free: { title: "Free", monitors: 3, minSeconds: 15 * 60, historyDays: 30 },
  pro: { title: "Pro", monitors: null, minSeconds: 30, historyDays: 396 },
} as const;

export type PlanId = keyof typeof PLANS;
export const PLAN_IDS = Object.keys(PLANS) as PlanId[];

/** After a downgrade, history past the new plan's is hidden for this long before any of it is deleted. */
export const DOWNGRADE_GRACE_DAYS = 30;
