import { PLANS } from "@/lib/plans";
import type { Runtime } from "../../runtime/runtime";
import { closeStranded } from "./close";
import { sendAlerts } from "./send";

const DAY_MS = 86_400_000;
const LOG_DAYS = 30;
const INCIDENT_DAYS = Math.max(...Object.values(PLANS).map(({ historyDays }) => historyDays));

/** Each minute, and after a change to a monitor with an incident. Also picks up what a crashed process was sending. */
export async function tendAlerts(runtime: Runtime): Promise<void> {
  await closeStranded(runtime);
  await sendAlerts(runtime);
}

/** What is still open, or still to be sent, is never pruned. */
export async function pruneAlerts({ db, now }: Runtime): Promise<void> {
  const daysAgo = (days: number) => new Date(now().getTime() - days * DAY_MS);
  const pending = db.selectFrom("deliveries").where("status", "=", "pending");
  await db
    .deleteFrom("channels")
    // Kept for a day, because they count towards the limit on emails that ask for consent.
    .where("deleted_at", "<", daysAgo(1))
    .where("id", "not in", pending.select("channel_id"))
    .execute();
  await db
    .deleteFrom("incidents")
    .where("closed_at", "is not", null)
    .where((eb) => eb("monitor_id", "is", null).or("closed_at", "<", daysAgo(INCIDENT_DAYS)))
    .where("id", "not in", pending.select("incident_id").where("incident_id", "is not", null))
    .execute();
  const open = db.selectFrom("incidents").select("id").where("closed_at", "is", null);
  await db
    .deleteFrom("deliveries")
    .where("created_at", "<", daysAgo(LOG_DAYS))
    .where("status", "<>", "pending")
    .where((eb) => eb.or([eb("incident_id", "is", null), eb("incident_id", "not in", open)]))
    .execute();
}
