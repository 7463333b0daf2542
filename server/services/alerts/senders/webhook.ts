import { Webhook } from "standardwebhooks";
import { post } from "./post";
import { type Sender, secretsOf } from "./sender";

export const webhook: Sender = {
  digests: false,
  send({ id, messages: [{ event, at, ...data }] }, channel, runtime) {
    const { url, key = "" } = secretsOf(runtime, channel);
    const body = JSON.stringify({ type: event === "test" ? "channel.test" : `incident.${event}`, timestamp: at, data });
    // The real time, because the receiver holds it against its own clock.
    const sentAt = new Date();
    const headers = {
      "webhook-id": id,
      "webhook-timestamp": `${Math.floor(sentAt.getTime() / 1000)}`,
      "webhook-signature": new Webhook(key).sign(id, sentAt, body),
    };
    return post(runtime, { url, body, headers });
  },
};
