import { z } from "zod";
import { deliverySchema } from "@/lib/alerts/channels";
import { PAGING, pageOf, toPage } from "../paging";
import { defineUseCase } from "../use-case";
import { badCursor, channelId, channelsOf, deliveriesOf, deliveryView, findChannel } from "./views";

export const listDeliveries = defineUseCase({
  name: "listDeliveries",
  description: "Lists what was sent to a channel in the last 30 days and how each attempt ended, newest first.",
  effect: "reads",
  access: "workspace",
  route: "GET /channels/{channelId}/deliveries",
  input: z.object({
    channelId,
    status: deliverySchema.shape.status.optional().describe("Keep only the deliveries that stand so."),
    ...PAGING,
  }),
  output: pageOf(deliverySchema),
  async handler({ channelId, status, limit, cursor }, { runtime: { db }, actor }) {
    await findChannel(channelsOf(db, actor.workspaceId), channelId);
    if (cursor && !/^\d{1,18}$/.test(cursor)) throw badCursor();
    const all = deliveriesOf(db, actor.workspaceId).where("channel_id", "=", channelId);
    const query = status ? all.where("deliveries.status", "=", status) : all;
    const rows = await (cursor ? query.where("position", "<", cursor) : query).limit(limit + 1).execute();
    const { items, nextCursor } = toPage(rows, limit, ({ position }) => position);
    return { items: items.map(deliveryView), nextCursor };
  },
});
