import { sql } from "kysely";
import type { Database } from "@/db/client";
import { secondsFromNow } from "@/db/time";
import { type DeliveryRow, GONE } from "./attempt";
import type { ChannelRow, Outcome } from "./senders/sender";

const LEASE_SECONDS = 90;
const FIRST_WAIT_SECONDS = 5;
const MAX_WAIT_SECONDS = 900;
const GIVE_UP_HOURS = 72;

/** Pending deliveries that wait for no earlier one of their incident and channel. */
export const nextInLine = (db: Database) =>
  db
    .selectFrom("deliveries")
    .where("status", "=", "pending")
    .where(sql<boolean>`not exists (
      select from deliveries earlier
      where earlier.incident_id = deliveries.incident_id and earlier.channel_id = deliveries.channel_id
        and earlier.position < deliveries.position and earlier.status = 'pending'
    )`);

export const IS_FREE = sql<boolean>`(leased_until is null or leased_until < now())`;

/** Takes or renews the sole right to send to a channel. It lapses by itself, so a crash holds nothing up for long. */
export const lease = (db: Database, channelId: string, token: string): Promise<ChannelRow | undefined> =>
  db
    .updateTable("channels")
    .set({ lease: token, leased_until: secondsFromNow(LEASE_SECONDS) })
    .where("id", "=", channelId)
    .where((eb) => eb.or([eb("lease", "=", token), IS_FREE]))
    .returningAll()
    .executeTakeFirst();

export const release = (db: Database, channelId: string, token: string) =>
  db
    .updateTable("channels")
    .set({ lease: null, leased_until: null })
    .where("id", "=", channelId)
    .where("lease", "=", token)
    .execute();

export async function recordOutcome(
  db: Database,
  channel: ChannelRow,
  deliveries: DeliveryRow[],
  { status, result }: Outcome,
  now: Date,
): Promise<void> {
  const ids = deliveries.map(({ id }) => id);
  const tooOld = new Date(now.getTime() - GIVE_UP_HOURS * 3_600_000);
  const wait = sql`least(${FIRST_WAIT_SECONDS} * power(2, least(attempts, 20)), ${MAX_WAIT_SECONDS})`;
  await db
    .updateTable("deliveries")
    .set({
      status:
        status === "retry"
          ? sql`case when created_at <= ${tooOld} then 'failed' else 'pending' end`
          : status === "gone"
            ? "failed"
            : status,
      result,
      attempts: sql`attempts + ${status === "skipped" ? 0 : 1}`,
      attempted_at: now,
      due_at: sql`${now}::timestamptz + make_interval(secs => ${wait})`,
    })
    .where("id", "in", ids)
    .where("status", "=", "pending")
    .execute();
  if (status === "gone")
    await db.updateTable("channels").set({ disabled: GONE }).where("id", "=", channel.id).execute();
}
