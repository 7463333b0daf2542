import { z } from "zod";
import { cursorAfter, nameIn } from "../monitors/name-cursor";
import { PAGING, pageOf, toPage } from "../paging";
import { defineUseCase } from "../use-case";
import { credentialSchema, credentialsOf, viewOf } from "./rows";

export const listCredentials = defineUseCase({
  name: "listCredentials",
  description: "The workspace's credentials in order of name, without their secrets.",
  effect: "reads",
  access: "workspace",
  route: "GET /credentials",
  input: z.object(PAGING),
  output: pageOf(credentialSchema),
  async handler({ limit, cursor }, { runtime, actor }) {
    const rows = await credentialsOf(runtime.db, actor.workspaceId)
      .where("name", ">", nameIn(cursor))
      .orderBy("name")
      .limit(limit + 1)
      .execute();
    return toPage(rows.map(viewOf), limit, ({ name }) => cursorAfter(name));
  },
});
