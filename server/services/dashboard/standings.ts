import { sql } from "kysely";
import { z } from "zod";
import { LETTERS } from "@/lib/grade/rubric";
import { MONITOR_STATES, type MonitorRow, type MonitorState } from "@/lib/monitors/dashboard";
import { inMaintenance } from "@/lib/monitors/maintenance";
import type { Runtime } from "../../runtime/runtime";
import { overBudget } from "../metering/over-budget";
import { monitorKind } from "../monitors/kinds/kinds";

/** A run stands for its monitor until two more are overdue by this long. */
const LATE_SECONDS = 120;

/** A query for how each of a workspace's monitors stands now, or one of them. In an object, since a query cannot be awaited. */
export async function standings({ db, now }: Runtime, workspaceId: string, monitorId?: string) {
  const own = db
    .selectFrom("monitors")
    .where("monitors.workspace_id", "=", workspaceId)
    .$if(monitorId !== undefined, (query) => query.where("monitors.id", "=", monitorId as string));
  const windows = await own.select("maintenance").distinct().where("maintenance", "<>", "[]").execute();
  const underWay = windows.map((row) => row.maintenance).filter((text) => inMaintenance(JSON.parse(text), now()));

  const state = sql<MonitorState>`case
    when paused is not null then 'paused'
    when ${overBudget(workspaceId)} then 'over-budget'
    when maintenance = any(${underWay}) then 'maintenance'
    when last_at > ${now()}::timestamptz - make_interval(secs => 2 * monitors.every_seconds + ${LATE_SECONDS})
      then last_status
    else 'waiting' end`;
  const open = db
    .selectFrom("incidents")
    .select(["monitor_id", sql<number>`count(*)::int`.as("count")])
    .where("workspace_id", "=", workspaceId)
    .where("closed_at", "is", null)
    .groupBy("monitor_id");
  const monitors = own
    .leftJoin("monitor_state", "monitor_state.monitor_id", "monitors.id")
    .leftJoin(open.as("open"), "open.monitor_id", "monitors.id")
    .select(["id", "name", "kind", "input", "host", "monitors.every_seconds", "tags", "paused", "created_at", "recent"])
    .select(["last_at", "last_summary", "last_ms", "last_grade", "last_score", "last_receipt_id"])
    .select([state.as("state"), sql<number>`coalesce(open.count, 0)`.as("incidents")]);
  return { query: db.selectFrom(monitors.as("standings")), columns: monitors };
}

type Standing = Awaited<ReturnType<Awaited<ReturnType<typeof standings>>["columns"]["executeTakeFirstOrThrow"]>>;

export function rowOf(row: Standing): MonitorRow {
  const { id, name, kind, tags, state, last_at } = row;
  return {
    id,
    name,
    kind,
    target: monitorKind(kind).targetOf(JSON.parse(row.input)),
    everySeconds: row.every_seconds,
    tags,
    state,
    openIncidents: row.incidents,
    recent: row.recent ?? "",
    last: last_at && {
      at: last_at.toISOString(),
      summary: row.last_summary ?? "",
      ms: row.last_ms,
      grade: row.last_grade,
      score: row.last_score,
      receiptId: row.last_receipt_id,
    },
  };
}

export const monitorRowSchema: z.ZodType<MonitorRow> = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.string(),
  target: z.string(),
  everySeconds: z.int(),
  tags: z.array(z.string()),
  state: z.enum(MONITOR_STATES),
  openIncidents: z.int(),
  recent: z.string(),
  last: z
    .object({
      at: z.string(),
      summary: z.string(),
      ms: z.number().nullable(),
      grade: z.enum(LETTERS).nullable(),
      score: z.number().nullable(),
      receiptId: z.string().nullable(),
    })
    .nullable(),
});
