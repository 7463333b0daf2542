import { sql } from "kysely";
import { z } from "zod";
import { MONITOR_STATUSES } from "@/lib/monitors/definition";
import { PAGING, pageOf, toPage } from "../paging";
import { defineUseCase } from "../use-case";
import { label } from "./fields";
import { MONITOR_KINDS } from "./kinds/kinds";
import { cursorAfter, nameIn } from "./name-cursor";
import { hasTag } from "./rows";
import { monitorSchema, monitorsWithState, statusIn, viewOf } from "./view";

const mentions = (text: string) => sql<boolean>`
  strpos(lower(concat_ws(E'\n', monitors.name, monitors.host, array_to_string(monitors.tags, E'\n'))), lower(${text})) > 0`;

export const listMonitors = defineUseCase({
  name: "listMonitors",
  description: "The workspace's monitors in order of name, each with its status and last run.",
  effect: "reads",
  access: "workspace",
  route: "GET /monitors",
  input: z.object({
    tag: label(50).optional().describe("Only those with this tag."),
    status: z.enum(MONITOR_STATUSES).optional().describe("Only those with this status; `pending` has not run yet."),
    kind: z
      .enum(MONITOR_KINDS.map(({ name }) => name))
      .optional()
      .describe("Only those of this kind."),
    text: label(200).optional().describe("Only those with this in their name, host or tags, in any case."),
    ...PAGING,
  }),
  output: pageOf(monitorSchema),
  async handler({ tag, status, kind, text, limit, cursor }, { runtime, actor }) {
    let query = monitorsWithState(runtime.db, actor.workspaceId).where("monitors.name", ">", nameIn(cursor));
    if (tag) query = query.where(hasTag(tag));
    if (status) query = query.where(sql<boolean>`${statusIn(actor.workspaceId)} = ${status}`);
    if (kind) query = query.where("monitors.kind", "=", kind);
    if (text) query = query.where(mentions(text));
    const rows = await query
      .orderBy("monitors.name")
      .limit(limit + 1)
      .execute();
    const now = runtime.now();
    const views = rows.map((row) => viewOf(row, now));
    return toPage(views, limit, ({ name }) => cursorAfter(name));
  },
});
