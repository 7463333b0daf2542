import { z } from "zod";
import { runSchema } from "@/lib/history/schemas";
import { RUN_STATUSES } from "@/lib/monitors/reading";
import { pageOf, toPage } from "../paging";
import { defineUseCase } from "../use-case";
import { RUN_COLUMNS, RUN_PAGING, runOf } from "./runs";
import { historyScope } from "./scope";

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
    let query = runtime.db
      .selectFrom("monitor_runs")
      .select(RUN_COLUMNS)
      .where("monitor_id", "=", monitor.id)
      .where("at", ">=", new Date(since));
    if (cursor) query = query.where("at", "<", new Date(cursor));
    if (status) query = query.where("status", "=", status);
    const rows = await query
      .orderBy("at", "desc")
      .limit(limit + 1)
      .execute();
    return toPage(rows.map(runOf), limit, ({ at }) => at);
  },
});
