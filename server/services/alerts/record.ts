import { randomUUID } from "node:crypto";
import type { Selectable } from "kysely";
import type { Database } from "@/db/client";
import type { Tables } from "@/db/tables";
import type { EventType } from "@/lib/alerts/incidents";
import type { Runtime } from "../../runtime/runtime";
import { enqueue } from "../monitor-runs/queue";
import { type AlertMessage, tidyLines, titleOf } from "./message";

export type IncidentRow = Selectable<Tables["incidents"]>;

export interface Happening {
  /** As it stands afterwards. */
  incident: IncidentRow;
  type: EventType;
  at: Date;
  lines: string[];
  receiptId: string | null;
  /** The names of the channels that its monitor chose. */
  channels?: string[];
}

/** PostgreSQL takes 65,535 parameters in a statement. */
const CHUNK = 2000;

async function inChunks<Row>(rows: Row[], write: (chunk: Row[]) => Promise<unknown>): Promise<void> {
  for (let from = 0; from < rows.length; from += CHUNK) await write(rows.slice(from, from + CHUNK));
}

export function messageOf({ incident, type, at, lines, receiptId }: Happening, ownUrl: string): AlertMessage {
  const { id, rule, monitor_id, monitor_name: name, closed_reason: closedReason } = incident;
  const openedAt = incident.opened_at.toISOString();
  return {
    event: type,
    eventId: randomUUID(),
    at: at.toISOString(),
    title: titleOf(type, rule, name, closedReason),
    lines: tidyLines(lines),
    incident: { id, rule, url: `${ownUrl}/dashboard/incidents/${id}`, openedAt, closedReason },
    monitor: { id: monitor_id, name, url: monitor_id && `${ownUrl}/dashboard/monitors/${monitor_id}` },
    receipt: receiptId === null ? null : { id: receiptId, url: `${ownUrl}/r/${receiptId}` },
  };
}

export async function queueDeliveries(
  transaction: Database,
  runtime: Runtime,
  deliveries: { channelId: string; message: AlertMessage }[],
): Promise<void> {
  if (deliveries.length === 0) return;
  const now = runtime.now();
  const rows = deliveries.map(({ channelId, message }) => ({
    channel_id: channelId,
    incident_id: message.incident?.id ?? null,
    message: JSON.stringify(message),
    created_at: now,
    due_at: now,
  }));
  await inChunks(rows, (chunk) => transaction.insertInto("deliveries").values(chunk).execute());
  await enqueue(transaction, "sendAlerts", {});
}

/** Whoever heard of an incident hears the rest of it, whatever its monitor has chosen since. */
async function audienceOf(transaction: Database, happenings: Happening[]): Promise<(each: Happening) => string[]> {
  const channels = await transaction
    .selectFrom("channels")
    .select(["id", "workspace_id", "name", "disabled"])
    .where("workspace_id", "in", [...new Set(happenings.map(({ incident }) => incident.workspace_id))])
    .where("deleted_at", "is", null)
    .orderBy("id")
    .forKeyShare()
    .execute();
  const earlier = await transaction
    .selectFrom("deliveries")
    .select(["incident_id", "channel_id"])
    .distinct()
    .where((eb) => eb("incident_id", "=", eb.fn.any<string>(eb.val(happenings.map(({ incident }) => incident.id)))))
    .execute();
  const told = new Set(earlier.map(({ incident_id, channel_id }) => `${incident_id} ${channel_id}`));
  const byWorkspace = new Map<string, typeof channels>();
  for (const channel of channels)
    byWorkspace.set(channel.workspace_id, [...(byWorkspace.get(channel.workspace_id) ?? []), channel]);

  return ({ incident, type, channels: names }) => {
    const all = byWorkspace.get(incident.workspace_id) ?? [];
    const named = all.filter(({ name }) => names?.includes(name));
    // A misspelt, deleted or dead choice must not leave an incident untold.
    const chosen = names?.length === 0 || named.some(({ disabled }) => !disabled) ? named : all;
    if (type !== "closed") for (const { id } of chosen) told.add(`${incident.id} ${id}`);
    return all.filter(({ id }) => told.has(`${incident.id} ${id}`)).map(({ id }) => id);
  };
}

/** Writes incidents, their events and their notifications together, in a few statements however many there are. */
export async function recordHappenings(transaction: Database, runtime: Runtime, happenings: Happening[]) {
  if (happenings.length === 0) return;
  const latest = new Map(happenings.map(({ incident }) => [incident.id, incident]));
  // Closed ones first, to make room for a successor under the same rule.
  const incidents = [...latest.values()].sort((a, b) => Number(!a.closed_at) - Number(!b.closed_at));
  await inChunks(incidents, (chunk) =>
    transaction
      .insertInto("incidents")
      .values(chunk)
      .onConflict((conflict) =>
        conflict.column("id").doUpdateSet(({ ref }) => ({
          closed_at: ref("excluded.closed_at"),
          closed_reason: ref("excluded.closed_reason"),
        })),
      )
      .execute(),
  );

  const told = happenings.map((happening) => ({ happening, message: messageOf(happening, runtime.settings.url) }));
  const events = told.map(({ happening: { incident, type, at, receiptId }, message }) => ({
    id: message.eventId,
    incident_id: incident.id,
    type,
    at,
    receipt_id: receiptId,
    lines: JSON.stringify(message.lines),
  }));
  await inChunks(events, (chunk) => transaction.insertInto("incident_events").values(chunk).execute());

  const audience = await audienceOf(transaction, happenings);
  const deliveries = told.flatMap(({ happening, message }) =>
    audience(happening).map((channelId) => ({ channelId, message })),
  );
  await queueDeliveries(transaction, runtime, deliveries);
}
