import { RUN_STATUSES } from "./reading";

/** On any plan. */
export const MAX_MONITORS = 50_000;
export const MAX_APPLIED_MONITORS = 10_000;

/** `pending` has not run yet. Any other that is not paused has the status of its last run. */
export const MONITOR_STATUSES = [...RUN_STATUSES, "pending", "paused"] as const;
export type MonitorStatus = (typeof MONITOR_STATUSES)[number];
