import { sql } from "kysely";
import { z } from "zod";
import type { Database } from "@/db/client";
import { HOUR } from "@/lib/history/ranges";
import { runSchema } from "@/lib/history/schemas";
import { RUN_STATUSES, type RunStatus } from "@/lib/monitors/reading";
import { pageOf, toPage } from "../paging";
import { defineUseCase } from "../use-case";
import { RUN_PAGING, type RunRow, runOf } from "./runs";
import { historyScope } from "./scope";
import { millisOf, rolledUpWithin, type Stretch, stretchRows } from "./sql";

/** Where the latest `wanted` runs of a status can be. Rollups tell which hours to skip, so a rare one is found quickly. */
async function stretchesWith(db: Database, whole: Stretch, status: RunStatus, wanted: number): Promise<Stretch[]> {
  const { id, since } = whole;
  const rolled = await rolledUpWithin(db, whole);
  // One hour more than is wanted, since the cursor may have used up the first.
  const { rows } = await sql<{ time: number }>`
    select ${millisOf(sql`start`)} as time from monitor_rollups
    where monitor_id = ${id} and hours = 1 and start > ${new Date(since - HOUR)} and start < ${new Date(rolled)}
      and ${sql.ref(status)} > 0
    order by start desc limit ${wanted + 1}
  `.execute(db);
  const hours = rows.map(({ time }) => ({ id, since: Math.max(time, since), until: Math.min(time + HOUR, rolled) }));
  return [{ ...whole, since: rolled }, ...hours];
}

export const listRuns = defineUseCase({
  name: "listRuns",
  description: "A monitor's runs, newest first, each with the id of its receipt.",
  effect: "reads",
  access: "workspace",
  route: "GET /monitors/{monitorId}/runs",
  input: z.object({ ...RUN_PAGING, status: z.enum(RUN_STATUSES).optional().describe("Only runs that ended so.") }),
  output: pageOf(runSchema),
  async handler({ monitorId, range, status, limit, cursor }, { runtime, actor }) {
    const { monitor, since } = await historyScope(runtime, actor.workspaceId, monitorId, range);
    const whole = { id: monitor.id, since, until: cursor ? Date.parse(cursor) : Number.POSITIVE_INFINITY };
    const stretches = status ? await stretchesWith(runtime.db, whole, status, limit + 1) : [whole];
    const { rows } = await sql<RunRow>`
      select run.* from ${stretchRows(stretches)} as stretch, lateral (
        select at, status, ms, receipt_id, detail from monitor_runs
        where monitor_id = stretch.id and at >= stretch.since and at < stretch.until
          ${status ? sql`and status = ${status}` : sql``}
        order by at desc limit ${limit + 1}
      ) as run
      order by at desc limit ${limit + 1}
    `.execute(runtime.db);
    return toPage(rows.map(runOf), limit, ({ at }) => at);
  },
});
