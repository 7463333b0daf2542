import { z } from "zod";
import { channelSchema } from "@/lib/alerts/channels";
import { PAGING, pageOf, toPage } from "../paging";
import { defineUseCase } from "../use-case";
import { badCursor, channelsOf, channelView } from "./views";

export const listChannels = defineUseCase({
  name: "listChannels",
  description: "Lists the channels that the workspace's alerts go to, by name. Their URLs and keys are never shown.",
  effect: "reads",
  access: "workspace",
  route: "GET /channels",
  input: z.object({
    type: channelSchema.shape.type.optional().describe("Keep only the channels of this type."),
    ...PAGING,
  }),
  output: pageOf(channelSchema),
  async handler({ type, limit, cursor = "" }, { runtime, actor }) {
    if (cursor.includes("\0")) throw badCursor();
    const all = channelsOf(runtime.db, actor.workspaceId);
    const rows = await (type ? all.where("type", "=", type) : all)
      .where("name", ">", cursor)
      .orderBy("name")
      .limit(limit + 1)
      .execute();
    return toPage(await Promise.all(rows.map((row) => channelView(runtime, row))), limit, ({ name }) => name);
  },
});
