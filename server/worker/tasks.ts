import type { Runtime } from "../runtime/runtime";
import { sendAlerts } from "../services/alerts/send";
import { resolveLeftOpen } from "../services/alerts/senders/pagerduty";
import { pruneAlerts, tendAlerts } from "../services/alerts/tend";
import { pruneRollups } from "../services/history/prune-rollups";
import { rollUp } from "../services/history/roll-up";
import { recheckHosts } from "../services/hosts/recheck";
import { pruneRuns } from "../services/monitor-runs/prune";
import { pruneWorkspaceReceipts } from "../services/receipts/workspace";
import { sweep } from "../services/sweep";

/** A task that rejects is tried again, and one that a crash cut short is too. */
export type Task = (runtime: Runtime, payload: never) => Promise<unknown>;

/** What `enqueue` and the timetable can name. */
export const TASKS = {
  sweep,
  pruneRuns,
  pruneWorkspaceReceipts,
  sendAlerts,
  tendAlerts,
  pruneAlerts,
  resolveLeftOpen,
  recheckHosts,
  rollUp,
  pruneRollups,
} satisfies Record<string, Task>;

/** In crontab's notation, by UTC. One worker runs each, and times that passed while none was up are left out. */
export const CRON: Partial<Record<keyof typeof TASKS, string>> = {
  sweep: "* * * * *",
  pruneRuns: "33 * * * *",
  pruneWorkspaceReceipts: "38 * * * *",
  recheckHosts: "*/10 * * * *",
  tendAlerts: "* * * * *",
  rollUp: "12,42 * * * *",
  pruneRollups: "51 3 * * *",
  pruneAlerts: "23 * * * *",
};
