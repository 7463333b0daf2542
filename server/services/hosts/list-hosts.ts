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
  input: z.object(PAGING),
  output: pageOf(hostSchema),
  async handler({ limit, cursor }, { runtime, actor }) {
    const rows = await hostsOf(runtime.db, actor.workspaceId)
      .where("host", ">", nameIn(cursor))
      .orderBy("host")
      .limit(limit + 1)
      .execute();
    return toPage(rows.map(viewOf), limit, ({ host }) => cursorAfter(host));
  },
});
