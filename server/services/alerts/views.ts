import { z } from "zod";
import type { Database } from "@/db/client";
import type { Channel, Delivery } from "@/lib/alerts/channels";
import type { Incident } from "@/lib/alerts/incidents";
import { Problem } from "@/lib/errors";
import type { Runtime } from "../../runtime/runtime";
import { isUuid } from "../monitors/fields";
import type { DeliveryRow } from "./attempt";
import type { AlertMessage } from "./message";
import { recipientsOf } from "./recipients";
import type { IncidentRow } from "./record";
import type { ChannelRow } from "./senders/sender";

export const incidentId = z.string().max(100).describe("Which incident: an `id` from listing them, or from an alert.");
export const channelId = z.string().max(100).describe("Which channel: the `id` that creating or listing it gave.");

/** What is not an id at all is as absent as another workspace's. */

/** Under its monitor's present name. */
export const incidentsOf = (db: Database, workspaceId: string) =>
  db
    .selectFrom("incidents")
    .leftJoin("monitors", "monitors.id", "incidents.monitor_id")
    .selectAll("incidents")
    .select("monitors.name as present_name")
    .where("incidents.workspace_id", "=", workspaceId);

export const incidentView = (row: IncidentRow & { present_name: string | null }): Incident => ({
  id: row.id,
  monitorId: row.monitor_id,
  monitorName: row.present_name ?? row.monitor_name,
  rule: row.rule,
  status: row.closed_at ? "closed" : "open",
  summary: row.summary,
  openedAt: row.opened_at.toISOString(),
  closedAt: row.closed_at?.toISOString() ?? null,
  closedReason: row.closed_reason,
});

export async function findIncident(db: Database, workspaceId: string, id: string): Promise<Incident> {
  const row = isUuid(id) && (await incidentsOf(db, workspaceId).where("incidents.id", "=", id).executeTakeFirst());
  if (!row) throw new Problem("not-found", "This workspace has no incident with that id.");
  return incidentView(row);
}

export const channelsOf = (db: Database, workspaceId: string) =>
  db.selectFrom("channels").selectAll().where("workspace_id", "=", workspaceId).where("deleted_at", "is", null);

export async function findChannel(channels: ReturnType<typeof channelsOf>, id: string): Promise<ChannelRow> {
  const row = isUuid(id) && (await channels.where("id", "=", id).executeTakeFirst());
  if (!row) throw new Problem("not-found", "This workspace has no channel with that id.");
  return row;
}

export async function channelView(runtime: Runtime, row: ChannelRow): Promise<Channel> {
  const { id, name, type, destination, disabled } = row;
  const mail = type === "email" ? await recipientsOf(runtime, row) : undefined;
  return {
    id,
    name,
    type,
    destination: destination ?? (mail?.addresses.join(", ") || "The workspace's owners"),
    obstacle: disabled ?? mail?.obstacle ?? null,
  };
}

export const deliveriesOf = (db: Database, workspaceId: string) =>
  db
    .selectFrom("deliveries")
    .innerJoin("channels", "channels.id", "deliveries.channel_id")
    .selectAll("deliveries")
    .select("channels.name")
    .where("workspace_id", "=", workspaceId)
    .orderBy("position", "desc");

export function deliveryView(row: DeliveryRow & { name: string }): Delivery {
  const { event, title }: AlertMessage = JSON.parse(row.message);
  return {
    id: row.id,
    channelId: row.channel_id,
    channelName: row.name,
    incidentId: row.incident_id,
    event,
    title,
    status: row.status,
    attempts: row.attempts,
    result: row.result,
    createdAt: row.created_at.toISOString(),
    nextAttemptAt: row.status === "pending" ? row.due_at.toISOString() : null,
  };
}

export const badCursor = () => new Problem("bad-input", "The cursor is not one that this list gave.");
