import { randomUUID } from "node:crypto";
import { z } from "zod";
import { deliverySchema } from "@/lib/alerts/channels";
import { Problem } from "@/lib/errors";
import { spend } from "../rate-limits";
import { defineUseCase } from "../use-case";
import { attempt, GONE } from "./attempt";
import type { AlertMessage } from "./message";
import { channelId, channelsOf, deliveryView, findChannel } from "./views";

const TESTS_A_MINUTE = 10;

export const testChannel = defineUseCase({
  name: "testChannel",
  description: "Sends a test message to a channel, once, and says how that ended. In PagerDuty it resolves at once.",
  effect: "writes",
  access: "workspace",
  route: "POST /channels/{channelId}/test",
  reachesOut: true,
  input: z.object({ channelId }),
  output: deliverySchema,
  async handler({ channelId }, { runtime, actor: { workspaceId } }) {
    const { db } = runtime;
    const channel = await findChannel(channelsOf(db, workspaceId), channelId);
    if (channel.disabled && channel.disabled !== GONE) throw new Problem("conflict", channel.disabled);
    const refusal = `A workspace may send ${TESTS_A_MINUTE} tests a minute`;
    await spend(db, { key: `test-channel ${workspaceId}`, perMinute: TESTS_A_MINUTE, refusal });

    const [id, now] = [randomUUID(), runtime.now()];
    const message: AlertMessage = {
      event: "test",
      eventId: id,
      at: now.toISOString(),
      title: "Test alert",
      lines: ["This is a test from Assay. Nothing is wrong."],
      incident: null,
      monitor: null,
      receipt: null,
    };
    const delivery = { id, message: JSON.stringify(message) };
    const { status, result } = await attempt(runtime, channel, [delivery]);
    if (status === "sent" || status === "gone") {
      const disabled = status === "gone" ? GONE : null;
      await db.updateTable("channels").set({ disabled }).where("id", "=", channelId).execute();
    }
    const row = await db
      .insertInto("deliveries")
      .values({
        ...delivery,
        channel_id: channelId,
        status: status === "sent" || status === "skipped" ? status : "failed",
        attempts: status === "skipped" ? 0 : 1,
        result,
        created_at: now,
        due_at: now,
      })
      .returningAll()
      .executeTakeFirstOrThrow();
    return deliveryView({ ...row, name: channel.name });
  },
});
