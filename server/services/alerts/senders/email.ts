import { objectOf } from "@/lib/json";
import type { Runtime } from "../../../runtime/runtime";
import { type AlertMessage, digestOf, linksOf, unlinked } from "../message";
import { consentUrl, recipientsOf } from "../recipients";
import type { ChannelRow, Outcome, Parcel, Sender } from "./sender";

const MAX_LISTED = 200;

const textOf = (message: AlertMessage, lines: string[]) =>
  [
    unlinked(message.title),
    ...lines.map((line) => `  ${unlinked(line)}`),
    ...linksOf(message).map(({ text, href }) => `${text}: ${href}`),
  ].join("\n");

function mailOf({ id, messages }: Parcel, channel: ChannelRow, runtime: Runtime) {
  const { url } = runtime.settings;
  const [first] = messages;
  const { title, shown, more } = digestOf(messages, MAX_LISTED);
  const parts =
    messages.length === 1
      ? [textOf(first, first.lines)]
      : [...shown.map((each) => textOf(each, each.lines.slice(0, 3))), `${more} ${url}/dashboard/incidents`.trim()];
  const leave = channel.confirmed_at ? consentUrl(runtime, channel.id) : `${url}/dashboard/channels`;
  return {
    subject: `[Assay] ${messages.length === 1 ? unlinked(first.title) : title}`,
    text: `${[...parts, `To stop these alerts: ${leave}`].join("\n\n")}\n`,
    messageId: `<${id}@${new URL(url).hostname}>`,
  };
}

/** A refusal of the login or the sender is the operator's to mend, and is worth another try. */
export function smtpOutcome(error: unknown): Outcome {
  const { responseCode, command } = objectOf(error);
  if (typeof responseCode !== "number") return { status: "retry", result: "The SMTP server could not be reached." };
  return { status: responseCode >= 500 && command === "RCPT TO" ? "failed" : "retry", result: `SMTP ${responseCode}` };
}

export const email: Sender = {
  digests: true,
  async send(parcel, channel, runtime) {
    const { addresses, obstacle } = await recipientsOf(runtime, channel);
    if (obstacle) return { status: "skipped", result: obstacle };
    const mail = mailOf(parcel, channel, runtime);
    const results = await Promise.allSettled(addresses.map((to) => runtime.sendMail?.({ ...mail, to })));
    const faults = results.flatMap((each) => (each.status === "rejected" ? [smtpOutcome(each.reason)] : []));
    const sent: Outcome = { status: "sent", result: "Accepted by the SMTP server." };
    return faults.find(({ status }) => status === "retry") ?? faults[0] ?? sent;
  },
};
