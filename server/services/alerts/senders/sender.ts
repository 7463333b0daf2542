import type { Selectable } from "kysely";
import type { Tables } from "@/db/tables";
import type { Runtime } from "../../../runtime/runtime";
import type { AlertMessage } from "../message";

export type ChannelRow = Selectable<Tables["channels"]>;

export interface Parcel {
  /** The same each time that these messages are sent. */
  id: string;
  /** Several only for a sender that `digests`. */
  messages: [AlertMessage, ...AlertMessage[]];
}

/** `result` is in our own words: it holds no secret, and of a reply only its status. */
export interface Outcome {
  status: "sent" | "retry" | "failed" | "skipped" | "gone";
  result: string;
}

export interface Sender {
  /** People read it, so a flood of messages reaches them as a few. */
  digests: boolean;
  send(parcel: Parcel, channel: ChannelRow, runtime: Runtime): Promise<Outcome>;
}

export interface ChannelSecrets {
  url: string;
  /** PagerDuty's integration key, or a webhook's signing secret. */
  key?: string;
}

export const sealSecrets = ({ vault }: Runtime, channelId: string, secrets: ChannelSecrets): Buffer =>
  vault.seal(JSON.stringify(secrets), `channel ${channelId}`);

export const secretsOf = ({ vault }: Runtime, { id, sealed }: Pick<ChannelRow, "id" | "sealed">): ChannelSecrets =>
  JSON.parse(vault.open(sealed ?? Buffer.of(), `channel ${id}`));
