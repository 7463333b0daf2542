import { sql } from "kysely";
import { z } from "zod";
import { incidentSchema } from "@/lib/alerts/incidents";
import { RULE_IDS } from "@/lib/alerts/rules";
import { isUuid } from "../monitors/fields";
import { PAGING, pageOf, toPage } from "../paging";
import { defineUseCase } from "../use-case";
import { badCursor, incidentsOf, incidentView } from "./views";

function after(cursor: string) {
  const [, time, id = ""] = /^(\d{1,14})_(.+)$/.exec(cursor) ?? [];
  if (!isUuid(id)) throw badCursor();
  return sql<boolean>`(opened_at, incidents.id) < (${new Date(Number(time))}, ${id})`;
}

export const listIncidents = defineUseCase({
  name: "listIncidents",
  description: "Lists the workspace's incidents, newest first.",
  effect: "reads",
  access: "workspace",
  route: "GET /incidents",
  input: z.object({
    status: z.enum(["open", "closed"]).optional().describe("Only those that are open, or closed."),
    rule: z.enum(RULE_IDS).optional().describe("Only those of this rule."),
    monitorId: z.guid().optional().describe("Only those of this monitor."),
    ...PAGING,
  }),
  output: pageOf(incidentSchema),
  async handler({ status, rule, monitorId, limit, cursor }, { runtime, actor }) {
    let query = incidentsOf(runtime.db, actor.workspaceId);
    if (status) query = query.where("closed_at", status === "open" ? "is" : "is not", null);
    if (rule) query = query.where("rule", "=", rule);
    if (monitorId) query = query.where("monitor_id", "=", monitorId);
    if (cursor) query = query.where(after(cursor));
    const rows = await query
      .orderBy("opened_at", "desc")
      .orderBy("incidents.id", "desc")
      .limit(limit + 1)
      .execute();
    return toPage(rows.map(incidentView), limit, ({ openedAt, id }) => `${Date.parse(openedAt)}_${id}`);
  },
});
