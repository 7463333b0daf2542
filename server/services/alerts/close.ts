import { sql } from "kysely";
import type { Database } from "@/db/client";
import type { CloseReason } from "@/lib/alerts/incidents";
import type { Runtime } from "../../runtime/runtime";
import { type Happening, type IncidentRow, recordHappenings } from "./record";

const EXPLANATIONS: Partial<Record<CloseReason, string>> = {
  accepted: "A member of the workspace accepted this.",
  paused: "The monitor was paused, so Assay cannot tell whether the API has recovered.",
  edited: "The monitor now checks something else. A new incident opens if that is failing too.",
  "rule-off": "This rule was turned off for the monitor.",
  deleted: "The monitor was deleted.",
};

export function closing(incident: IncidentRow, reason: CloseReason, time: Date): Happening {
  const at = time < incident.opened_at ? incident.opened_at : time;
  const explanation = EXPLANATIONS[reason];
  return {
    incident: { ...incident, closed_at: at, closed_reason: reason },
    type: "closed",
    at,
    lines: explanation ? [explanation] : [],
    receiptId: null,
  };
}

const whyStranded = sql<CloseReason | null>`case
  when monitors.id is null then 'deleted'
  when monitors.paused is not null then 'paused'
  when monitors.revision <> incidents.revision then 'edited'
  when coalesce(monitors.alerts::json ->> incidents.rule, (incidents.rule <> 'latency')::text) = 'false' then 'rule-off'
end`;

/** Open incidents, locked, each with the reason why no run will ever close it, if there is one. */
export const openIncidents = (transaction: Database) =>
  transaction
    .selectFrom("incidents")
    .leftJoin("monitors", "monitors.id", "incidents.monitor_id")
    .selectAll("incidents")
    .select(whyStranded.as("stranded"))
    .where("closed_at", "is", null)
    .orderBy("incidents.id")
    .forUpdate("incidents");

/** Closes the incidents whose monitor was paused, changed or deleted, or whose rule was turned off. */
export async function closeStranded(runtime: Runtime): Promise<void> {
  await runtime.db.transaction().execute(async (transaction) => {
    // One that is locked is a run's or another process's to close, or else the next sweep's.
    const rows = await openIncidents(transaction).where(whyStranded, "is not", null).skipLocked().execute();
    const happenings = rows.flatMap(({ stranded, ...row }) =>
      stranded ? [closing(row, stranded, runtime.now())] : [],
    );
    await recordHappenings(transaction, runtime, happenings);
  });
}
