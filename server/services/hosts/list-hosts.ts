import { sql } from "kysely";
import { z } from "zod";
import { cursorAfter, nameIn } from "../monitors/name-cursor";
import { PAGING, pageOf, toPage } from "../paging";
import { defineUseCase } from "../use-case";
import { hostSchema, hostsOf, viewOf } from "./rows";

export const listHosts = defineUseCase({
  name: "listHosts",
  description: "The hosts that the workspace has proved, or begun to, in order of name.",
  effect: "reads",
  access: "workspace",
  route: "GET /hosts",
  input: z.object({
    text: z
      .string()
      .max(255)
      .regex(/^[^\0]*$/)
      .default("")
      .describe("Keep only the hosts whose name contains this."),
    ...PAGING,
  }),
  output: pageOf(hostSchema),
  async handler({ text, limit, cursor }, { runtime, actor }) {
    const rows = await hostsOf(runtime.db, actor.workspaceId)
      .where("host", ">", nameIn(cursor))
      .where(sql<boolean>`strpos(host, ${text.toLowerCase()}) > 0`)
      .orderBy("host")
      .limit(limit + 1)
      .execute();
    return toPage(rows.map(viewOf), limit, ({ host }) => cursorAfter(host));
  },
});
