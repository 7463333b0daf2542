import { randomBytes, randomUUID } from "node:crypto";
import { z } from "zod";
import { CHANNEL_TITLES, CHANNEL_TYPES, channelSchema, PAGERDUTY_ENDPOINTS } from "@/lib/alerts/channels";
import { Problem } from "@/lib/errors";
import { emailSchema, nameSchema } from "../accounts/schemas";
import { defineUseCase } from "../use-case";
import { askConsent, checkMayAsk } from "./consent";
import { recipientsOf } from "./recipients";
import { type ChannelSecrets, sealSecrets } from "./senders/sender";
import { channelsOf, channelView } from "./views";

const MAX_CHANNELS = 50;

const input = z.object({
  name: nameSchema.describe("What monitors call it in `alerts.channels`."),
  type: z.enum(CHANNEL_TYPES).describe("How it is told."),
  address: emailSchema.optional().describe("For email: the address; the workspace's owners unless given."),
  url: z
    .string()
    .trim()
    .max(2000)
    .pipe(z.url("must be a whole address, starting with https://"))
    .optional()
    .describe(`For Slack and webhooks: where to post. For PagerDuty: ${PAGERDUTY_ENDPOINTS.US} unless given.`),
  routingKey: z
    .string()
    .trim()
    .regex(/^\w{32}$/, "must be the 32 characters of an integration key")
    .optional()
    .describe("For PagerDuty: the key of an Events API v2 integration."),
});

const FIELDS = { email: ["address"], slack: ["url"], pagerduty: ["routingKey", "url"], webhook: ["url"] };

function secretsFor(given: z.output<typeof input>): ChannelSecrets | undefined {
  const { type, routingKey } = given;
  const refusal = (fault: string) => new Problem("bad-input", `A channel for ${CHANNEL_TITLES[type]} ${fault}.`);
  const stray = (["address", "url", "routingKey"] as const).find((name) => given[name] && !FIELDS[type].includes(name));
  if (stray) throw refusal(`takes no \`${stray}\``);
  if (type === "email") return undefined;
  if (type === "pagerduty") {
    if (!routingKey) throw refusal("needs a `routingKey`");
    return { url: given.url ?? PAGERDUTY_ENDPOINTS.US, key: routingKey };
  }
  if (!given.url) throw refusal("needs a `url`");
  return { url: given.url, key: type === "webhook" ? `whsec_${randomBytes(32).toString("base64")}` : undefined };
}

export const createChannel = defineUseCase({
  name: "createChannel",
  description:
    "Adds a channel for alerts. An email address that is not a member's is first asked to agree. A webhook's signing secret is in this answer alone.",
  effect: "writes",
  access: "workspace",
  route: "POST /channels",
  input,
  output: channelSchema.extend({
    signingSecret: z.string().nullable().describe("A webhook's Standard Webhooks secret. It is not shown again."),
  }),
  async handler(given, { runtime, actor: { workspaceId } }) {
    const { name, type, address } = given;
    const secrets = secretsFor(given);
    // The transport decides again at every send. This is only so that a channel that can never work is not saved.
    const refusal = given.url && (await runtime.transport.check(new URL(given.url))).refusal;
    if (refusal) throw new Problem("refused-address", refusal);
    const id = randomUUID();

    const { channel, stranger } = await runtime.db.transaction().execute(async (transaction) => {
      await transaction.selectFrom("workspaces").select("id").where("id", "=", workspaceId).forNoKeyUpdate().execute();
      const others = await channelsOf(transaction, workspaceId).execute();
      if (others.some((other) => other.name === name))
        throw new Problem("conflict", `This workspace already has a channel named ${name}.`);
      if (others.length >= MAX_CHANNELS)
        throw new Problem("over-quota", `A workspace has at most ${MAX_CHANNELS} channels.`);
      const channel = await transaction
        .insertInto("channels")
        .values({
          id,
          workspace_id: workspaceId,
          name,
          type,
          destination: secrets ? new URL(secrets.url).host : address,
          sealed: secrets && sealSecrets(runtime, id, secrets),
          created_at: runtime.now(),
        })
        .returningAll()
        .executeTakeFirstOrThrow();
      const stranger = address && (await recipientsOf({ ...runtime, db: transaction }, channel)).obstacle && address;
      if (stranger) await checkMayAsk(transaction, runtime, channel);
      return { channel, stranger };
    });

    if (stranger) await askConsent(runtime, channel, stranger);
    return { ...(await channelView(runtime, channel)), signingSecret: (type === "webhook" && secrets?.key) || null };
  },
});
