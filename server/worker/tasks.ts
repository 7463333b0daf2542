import type { Runtime } from "../runtime/runtime";
import { sendAlerts } from "../services/alerts/send";
import { resolveLeftOpen } from "../services/alerts/senders/pagerduty";
import { pruneAlerts, tendAlerts } from "../services/alerts/tend";
import { tellOfFailedPayment } from "../services/billing/failed-payment";
import { tendStripe } from "../services/billing/tend";
import { pruneRollups } from "../services/history/prune-rollups";
import { rollUp } from "../services/history/roll-up";
import { recheckHosts } from "../services/hosts/recheck";
import { sumAllUsage, tendBudgets } from "../services/metering/tend";
import { pruneRuns } from "../services/monitor-runs/prune";
import { resolvePayments } from "../services/payments/resolve-payments";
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
  resolvePayments,
  rollUp,
  pruneRollups,
  tendBudgets,
  sumAllUsage,
  tendStripe,
  tellOfFailedPayment,
} satisfies Record<string, Task>;

/** In crontab's notation, by UTC. One worker runs each, and times that passed while none was up are left out. */
export const CRON: Partial<Record<keyof typeof TASKS, string>> = {
  sweep: "* * * * *",
  pruneRuns: "33 * * * *",
  pruneWorkspaceReceipts: "38 * * * *",
  recheckHosts: "*/10 * * * *",
  resolvePayments: "* * * * *",
  tendAlerts: "* * * * *",
  tendBudgets: "* * * * *",
  sumAllUsage: "7,37 * * * *",
  tendStripe: "* * * * *",
  rollUp: "12,42 * * * *",
  pruneRollups: "51 3 * * *",
  pruneAlerts: "23 * * * *",
};
