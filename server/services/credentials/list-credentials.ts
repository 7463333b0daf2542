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
  input: z.object({
    type: credentialSchema.shape.type.optional().describe("Keep only the credentials of this type."),
    ...PAGING,
  }),
  output: pageOf(credentialSchema),
  async handler({ type, limit, cursor }, { runtime, actor }) {
    const all = credentialsOf(runtime.db, actor.workspaceId);
    const rows = await (type ? all.where("type", "=", type) : all)
      .where("name", ">", nameIn(cursor))
      .orderBy("name")
      .limit(limit + 1)
      .execute();
    return toPage(rows.map(viewOf), limit, ({ name }) => cursorAfter(name));
  },
});
