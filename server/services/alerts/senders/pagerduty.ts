import type { RuleId } from "@/lib/alerts/rules";
import { clip } from "@/lib/clip";
import type { Runtime } from "../../../runtime/runtime";
import { type AlertMessage, linksOf, oneLine, unlinked } from "../message";
import { post } from "./post";
import { type ChannelSecrets, type Outcome, type Sender, secretsOf } from "./sender";

const SEVERITIES: Record<RuleId, string> = {
  failing: "critical",
  breaking: "error",
  regression: "error",
  drift: "warning",
  latency: "warning",
  certificate: "warning",
  unchecked: "warning",
};

// PagerDuty pages nobody for a key that is already open, so a further change has a key of its own.
const keyOf = ({ event, eventId, incident }: AlertMessage) =>
  event === "updated" || !incident ? eventId : incident.id;

const trigger = (message: AlertMessage) => ({
  event_action: "trigger",
  dedup_key: keyOf(message),
  client: "Assay",
  client_url: message.incident?.url,
  links: linksOf(message),
  payload: {
    summary: clip(unlinked([message.title, ...message.lines.slice(0, 1)].join(". ")), 1024),
    source: unlinked(oneLine(message.monitor?.name ?? "Assay")),
    severity: message.incident ? SEVERITIES[message.incident.rule] : "info",
    timestamp: message.at,
    class: message.incident?.rule,
    custom_details: { details: unlinked(message.lines.join("\n")) },
  },
});

const resolve = (key: string) => ({ event_action: "resolve", dedup_key: key });

async function eventsOf(message: AlertMessage, { db }: Runtime): Promise<object[]> {
  const { event, incident } = message;
  if (!incident) return [trigger(message), resolve(keyOf(message))];
  if (event !== "closed") return [trigger(message)];
  const updates = await db
    .selectFrom("incident_events")
    .select("id")
    .where("incident_id", "=", incident.id)
    .where("type", "=", "updated")
    .execute();
  return [incident, ...updates].map(({ id }) => resolve(id));
}

async function sendEvents(runtime: Runtime, { url, key }: ChannelSecrets, events: object[]): Promise<Outcome> {
  let outcome: Outcome = { status: "sent", result: "" };
  for (const event of events) {
    outcome = await post(runtime, { url, body: JSON.stringify({ routing_key: key, ...event }), final: [400] });
    if (outcome.status !== "sent") break;
  }
  return outcome;
}

export const pagerduty: Sender = {
  digests: false,
  send: async ({ messages: [message] }, channel, runtime) =>
    sendEvents(runtime, secretsOf(runtime, channel), await eventsOf(message, runtime)),
};

/** The job that deleting a workspace leaves behind for each of its PagerDuty channels. */
export async function resolveLeftOpen(runtime: Runtime, job: { id: string; sealed: string; keys: string[] }) {
  const secrets = secretsOf(runtime, { id: job.id, sealed: Buffer.from(job.sealed, "hex") });
  const { status, result } = await sendEvents(runtime, secrets, job.keys.map(resolve));
  if (status === "retry") throw new Error(`PagerDuty did not resolve a deleted workspace's alerts: ${result}`);
}
