import { z } from "zod";
import { cursorAfter, nameIn } from "../monitors/name-cursor";
import { PAGING, pageOf, toPage } from "../paging";
import { defineUseCase } from "../use-case";
import { connectionSchema, connectionsOf, connectionView } from "./connections";

export const listConnections = defineUseCase({
  name: "listConnections",
  description: "The workspace's connections in order of name, each with its scope and without its secret.",
  effect: "reads",
  access: "workspace",
  route: "GET /connections",
  input: z.object({
    adapter: connectionSchema.shape.adapter.optional().describe("Keep only those that read this kind of system."),
    ...PAGING,
  }),
  output: pageOf(connectionSchema),
  async handler({ adapter, limit, cursor }, { runtime, actor }) {
    let query = connectionsOf(runtime.db, actor.workspaceId).where("name", ">", nameIn(cursor)).orderBy("name");
    if (adapter) query = query.where("adapter", "=", adapter);
    const views = (await query.limit(limit + 1).execute()).map(connectionView);
    return toPage(views, limit, (last) => cursorAfter(last.name));
  },
});
