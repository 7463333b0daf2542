import { sql } from "kysely";
import { z } from "zod";
import type { Database } from "@/db/client";
import { MONITOR_STATUSES, type MonitorStatus } from "@/lib/monitors/definition";
import { inMaintenance } from "@/lib/monitors/maintenance";
import { RUN_STATUSES } from "@/lib/monitors/reading";
import type { Runtime } from "../../runtime/runtime";
import { pausedBy } from "../metering/over-budget";
import { DEFINITION_FIELDS } from "./definition";
import { noSuchMonitor } from "./faults";
import { isUuid } from "./fields";
import { monitorKind } from "./kinds/kinds";
import { definitionOf, monitorsOf } from "./rows";

/** A monitor's definition, with what Assay knows of it. */
export const monitorSchema = z.object({
  id: z.string(),
  ...DEFINITION_FIELDS,
  every: z.string(),
  tags: z.array(z.string()),
  paused: z.boolean(),
  pausedBy: z
    .enum(["owner", "plan", "budget"])
    .nullable()
    .describe("A pause for budget ends by itself when there is room."),
  kind: z.string(),
  target: z.string(),
  everySeconds: z.number(),
  status: z.enum(MONITOR_STATUSES),
  inMaintenance: z.boolean(),
  createdAt: z.string(),
  nextRunAt: z.string().nullable(),
  lastRun: z
    .object({
      at: z.string(),
      status: z.enum(RUN_STATUSES),
      ms: z.number().nullable(),
      summary: z.string().nullable(),
      grade: z.string().nullable(),
      score: z.number().nullable(),
      receiptId: z.string().nullable(),
    })
    .nullable(),
  recent: z.string().describe("The last 30 runs, oldest first: u for up, d for down, i for inconclusive."),
});

export type MonitorView = z.output<typeof monitorSchema>;

export const statusIn = (workspaceId: string) => sql<MonitorStatus>`
  case when ${pausedBy(workspaceId)} is not null then 'paused' else coalesce(monitor_state.last_status, 'pending') end`;

export const monitorsWithState = (db: Database, workspaceId: string) =>
  monitorsOf(db, workspaceId)
    .leftJoin("monitor_state", "monitor_state.monitor_id", "monitors.id")
    .select(["next_at", "last_at", "last_status", "last_ms", "last_summary", "last_grade", "last_score"])
    .select(["last_receipt_id", "recent", statusIn(workspaceId).as("status"), pausedBy(workspaceId).as("paused_by")]);

type RowWithState = Awaited<ReturnType<ReturnType<typeof monitorsWithState>["execute"]>>[number];

function lastRunOf(row: RowWithState): MonitorView["lastRun"] {
  if (!row.last_at || !row.last_status) return null;
  return {
    at: row.last_at.toISOString(),
    status: row.last_status,
    ms: row.last_ms,
    summary: row.last_summary,
    grade: row.last_grade,
    score: row.last_score,
    receiptId: row.last_receipt_id,
  };
}

export function viewOf(row: RowWithState, now: Date): MonitorView {
  const definition = definitionOf(row);
  return {
    id: row.id,
    ...definition,
    tags: row.tags,
    paused: row.paused_by !== null,
    pausedBy: row.paused_by,
    kind: row.kind,
    target: monitorKind(row.kind).targetOf(definition),
    everySeconds: row.every_seconds,
    status: row.status,
    inMaintenance: inMaintenance(definition.maintenance ?? [], now),
    createdAt: row.created_at.toISOString(),
    nextRunAt: (row.paused_by === null && row.next_at?.toISOString()) || null,
    lastRun: lastRunOf(row),
    recent: row.recent ?? "",
  };
}

export async function readMonitor({ db, now }: Runtime, workspaceId: string, id: string): Promise<MonitorView> {
  if (!isUuid(id)) throw noSuchMonitor();
  const query = monitorsWithState(db, workspaceId).where("monitors.id", "=", id);
  return viewOf(await query.executeTakeFirstOrThrow(noSuchMonitor), now());
}
