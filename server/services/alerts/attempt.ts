import { createHash } from "node:crypto";
import type { Selectable } from "kysely";
import type { Tables } from "@/db/tables";
import type { ChannelType } from "@/lib/alerts/channels";
import { isProblem } from "@/lib/errors";
import type { Runtime } from "../../runtime/runtime";
import { email } from "./senders/email";
import { pagerduty } from "./senders/pagerduty";
import type { ChannelRow, Outcome, Parcel, Sender } from "./senders/sender";
import { slack } from "./senders/slack";
import { webhook } from "./senders/webhook";

export type DeliveryRow = Selectable<Tables["deliveries"]>;

export const SENDERS: Record<ChannelType, Sender> = { email, slack, pagerduty, webhook };

export const GONE = "Its receiver answered 410 Gone. A test that gets through turns it on again.";

/** Sends these deliveries as one message. */
export async function attempt(
  runtime: Runtime,
  channel: ChannelRow,
  deliveries: Pick<DeliveryRow, "id" | "message">[],
): Promise<Outcome> {
  const ids = deliveries.map(({ id }) => id).join();
  const parcel = {
    id: deliveries.length === 1 ? ids : createHash("sha256").update(ids).digest("hex"),
    messages: deliveries.map(({ message }) => JSON.parse(message)) as Parcel["messages"],
  };
  try {
    return await SENDERS[channel.type].send(parcel, channel, runtime);
  } catch (err) {
    if (isProblem(err)) return { status: "retry", result: err.message };
    runtime.log.error({ err, channel: channel.id }, "an alert could not be sent");
    return { status: "retry", result: "Assay could not send it; the server's log says why." };
  }
}
