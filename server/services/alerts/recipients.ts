import { createHmac, timingSafeEqual } from "node:crypto";
import type { Runtime } from "../../runtime/runtime";
import type { ChannelRow } from "./senders/sender";

/** Who an email channel may write to at this moment, or why there is nobody. */
export async function recipientsOf(
  { db, sendMail }: Runtime,
  { workspace_id, destination, confirmed_at }: Pick<ChannelRow, "workspace_id" | "destination" | "confirmed_at">,
): Promise<{ addresses: string[]; obstacle: string | null }> {
  if (!sendMail) {
    const obstacle = "This server has no SMTP server set, so it can neither confirm an address nor send email.";
    return { addresses: [], obstacle };
  }
  if (destination && confirmed_at) return { addresses: [destination], obstacle: null };
  const members = await db
    .selectFrom("members")
    .innerJoin("users", "users.id", "members.user_id")
    .select("email")
    .where("workspace_id", "=", workspace_id)
    .where("confirmed_at", "is not", null)
    .where((eb) => (destination ? eb("email", "=", destination) : eb("role", "=", "owner")))
    .orderBy("email")
    .execute();
  const obstacle = destination
    ? "Its address has not agreed by the link that it was sent."
    : "No owner has confirmed their address yet.";
  return { addresses: members.map(({ email }) => email), obstacle: members.length > 0 ? null : obstacle };
}

/** Lets the holder of a channel's address agree to its alerts, and later stop them, with no account. */
export const consentToken = ({ vault }: Runtime, channelId: string): string =>
  `${channelId}.${createHmac("sha256", vault.derive("alert consent")).update(channelId).digest("base64url")}`;

export const consentUrl = (runtime: Runtime, channelId: string): string =>
  `${runtime.settings.url}/alert-email?token=${consentToken(runtime, channelId)}`;

export function channelOfToken(runtime: Runtime, token: string): string | undefined {
  const [channelId = ""] = token.split(".");
  const [given, right] = [Buffer.from(token), Buffer.from(consentToken(runtime, channelId))];
  return given.length === right.length && timingSafeEqual(given, right) ? channelId : undefined;
}
