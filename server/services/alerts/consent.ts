import { sql } from "kysely";
import { z } from "zod";
import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import type { Runtime } from "../../runtime/runtime";
import { defineUseCase } from "../use-case";
import { channelOfToken, consentUrl, recipientsOf } from "./recipients";
import { smtpOutcome } from "./senders/email";
import type { ChannelRow } from "./senders/sender";

const DAY_MS = 86_400_000;
const ASKED_A_DAY = { address: 3, workspace: 20 };

/** Inside the transaction that adds the channel, so that a refusal takes it back. */
export async function checkMayAsk(transaction: Database, runtime: Runtime, channel: ChannelRow): Promise<void> {
  const owners = await recipientsOf({ ...runtime, db: transaction }, { ...channel, destination: null });
  if (owners.obstacle) throw new Problem("forbidden", `That address cannot be asked to agree. ${owners.obstacle}`);
  await sql`select pg_advisory_xact_lock(hashtext(${`consent ${channel.destination}`}))`.execute(transaction);
  const asked = await transaction
    .selectFrom("channels")
    .select(({ fn }) => [
      fn.countAll<string>().filterWhere("destination", "=", channel.destination).as("address"),
      fn.countAll<string>().filterWhere("workspace_id", "=", channel.workspace_id).as("workspace"),
    ])
    .where("type", "=", "email")
    .where("destination", "is not", null)
    .where("created_at", ">", new Date(runtime.now().getTime() - DAY_MS))
    .executeTakeFirstOrThrow();
  if (Number(asked.address) > ASKED_A_DAY.address || Number(asked.workspace) > ASKED_A_DAY.workspace)
    throw new Problem("rate-limited", "Too many emails have asked for agreement today; try again tomorrow.", 86_400);
}

/** Nobody chose a word of it, so it is of no use to a spammer. */
export async function askConsent(runtime: Runtime, { id }: ChannelRow, to: string): Promise<void> {
  const text = [
    `Someone who uses Assay at ${runtime.settings.url} would like to send alerts about their APIs to this address.`,
    `To agree, open ${consentUrl(runtime, id)}`,
    "If you do nothing, you will get no alerts.\n",
  ].join("\n\n");
  try {
    await runtime.sendMail?.({ to, subject: "[Assay] Do you want alerts at this address?", text });
  } catch (error) {
    await runtime.db.updateTable("channels").set({ deleted_at: runtime.now() }).where("id", "=", id).execute();
    throw new Problem("unavailable", `The email that asks for agreement was not sent: ${smtpOutcome(error).result}`);
  }
}

export const answerAlertEmail = defineUseCase({
  name: "answerAlertEmail",
  description: "Agrees to alerts at an email address, or stops them, by the link that was sent there.",
  effect: "writes",
  access: "anyone",
  input: z.object({
    token: z.string().max(200).describe("The token at the end of the link."),
    wanted: z.boolean().describe("Whether the address wants the alerts."),
  }),
  output: z.object({ wanted: z.boolean() }),
  async handler({ token, wanted }, { runtime }) {
    const id = channelOfToken(runtime, token);
    const channel =
      id &&
      (await runtime.db
        .updateTable("channels")
        .set({
          confirmed_at: wanted ? runtime.now() : null,
          disabled: wanted ? null : "The holder of its address has declined alerts.",
        })
        .where("id", "=", id)
        .where("deleted_at", "is", null)
        .returning("id")
        .executeTakeFirst());
    if (!channel) throw new Problem("not-found", "This link is not valid, or its channel has been deleted.");
    return { wanted };
  },
});
