import { z } from "zod";
import { defineUseCase } from "../use-case";
import { messageOf, queueDeliveries } from "./record";
import { channelId, channelsOf, findChannel } from "./views";

export const deleteChannel = defineUseCase({
  name: "deleteChannel",
  description: "Deletes a channel. What it triggered in PagerDuty is resolved there first.",
  effect: "deletes",
  access: "workspace",
  route: "DELETE /channels/{channelId}",
  input: z.object({ channelId }),
  output: z.object({ deleted: z.literal(true) }),
  async handler({ channelId }, { runtime, actor }) {
    const at = runtime.now();
    await runtime.db.transaction().execute(async (transaction) => {
      const { type } = await findChannel(channelsOf(transaction, actor.workspaceId).forUpdate(), channelId);
      await transaction.updateTable("channels").set({ deleted_at: at }).where("id", "=", channelId).execute();
      const own = transaction.selectFrom("deliveries").where("channel_id", "=", channelId);
      const unsent = own.select("id").where("status", "=", "pending");
      const unresolved =
        type === "pagerduty"
          ? await transaction
              .selectFrom("incidents")
              .selectAll()
              .where("id", "in", own.select("incident_id"))
              .where((eb) =>
                eb("closed_at", "is", null).or("id", "in", own.select("incident_id").where("status", "=", "pending")),
              )
              .execute()
          : [];
      await transaction
        .updateTable("deliveries")
        .set({ status: "skipped", result: "The channel was deleted." })
        .where("id", "in", unsent)
        .execute();
      const resolves = unresolved.map((incident) => ({
        channelId,
        message: messageOf(
          { incident: { ...incident, closed_reason: "deleted" }, type: "closed", at, lines: [], receiptId: null },
          runtime.settings.url,
        ),
      }));
      await queueDeliveries(transaction, runtime, resolves);
    });
    return { deleted: true as const };
  },
});
