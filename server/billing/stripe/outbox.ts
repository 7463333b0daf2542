import { type Selectable, sql } from "kysely";
import type Stripe from "stripe";
import type { Database } from "@/db/client";
import type { StripeTables } from "@/db/tables/stripe";
import { Problem } from "@/lib/errors";
import { meteredSince } from "../ledger/metered";
import { METER_EVENT, meterId } from "./catalogue";
import { isStripeError, secondsOf } from "./client";
import { type Customer, customerOf, type Dealings, updateCustomer } from "./customers";

type Batch = Selectable<StripeTables["stripe_batches"]>;

const MINUTE = 60_000;
/** Stripe remembers an identifier for 24 hours. After that, a second sending would be billed again. */
const RESEND_MS = 23 * 60 * MINUTE;
/** Summaries lag behind events. */
const SUMMARY_LAG_MS = 15 * MINUTE;
/** Stripe refuses an event from more than 35 days ago. */
const OLDEST_MS = 34 * 24 * 60 * MINUTE;

/**
 * Moves what the ledger owes into batches, and the cursor with them. No batch crosses an edge of the period, and each
 * is dated by its own usage, so Stripe bills it in the period that it belongs to.
 */
export function sealBatches(db: Database, workspace_id: string): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    const customer = await customerOf(transaction, workspace_id);
    const entries = transaction.selectFrom("ledger").select("id").where("workspace_id", "=", workspace_id);
    const latest = await entries.orderBy("id", "desc").limit(1).executeTakeFirst();
    if (!customer || !latest) return;
    let cursor = customer.batched_through;
    for (const edge of [customer.period_start, customer.period_end, null]) {
      const owed = await meteredSince(transaction, workspace_id, cursor, edge ?? undefined);
      if (!owed) continue;
      await transaction
        .insertInto("stripe_batches")
        .values({ workspace_id, micros: owed.micros, at: owed.lastAt })
        .execute();
      cursor = owed.throughId;
    }
    // Past the entries that owed nothing too, so that they are not read again.
    await updateCustomer(transaction, workspace_id, { batched_through: Math.max(Number(cursor), Number(latest.id)) });
  });
}

/** What the meter holds for the whole minutes from that of `first` to that of `last`. */
export async function meterTotal(stripe: Stripe, customer: string, first: Date, last: Date): Promise<number> {
  const { data } = await stripe.billing.meters.listEventSummaries(await meterId(stripe), {
    customer,
    start_time: secondsOf(minuteOf(first)),
    end_time: secondsOf(minuteOf(last)) + 60,
  });
  return data.reduce((sum, { aggregated_value }) => sum + aggregated_value, 0);
}

const minuteOf = (at: Date) => new Date(Math.floor(at.getTime() / MINUTE) * MINUTE);

/** Batches go one at a time, so this is the only one in doubt: whatever else the meter holds for its minute is known. */
async function isOnMeter({ db, stripe }: Dealings, customer: Customer, { at, micros }: Batch): Promise<boolean> {
  const { known } = await db
    .selectFrom("stripe_batches")
    .select(sql<string>`coalesce(sum(micros), 0)`.as("known"))
    .where("workspace_id", "=", customer.workspace_id)
    .where("state", "=", "delivered")
    .where("at", ">=", minuteOf(at))
    .where("at", "<", new Date(minuteOf(at).getTime() + MINUTE))
    .executeTakeFirstOrThrow();
  return (await meterTotal(stripe, customer.customer_id, at, at)) >= Number(known) + Number(micros);
}

const isRepeat = (error: unknown) =>
  isStripeError(error) &&
  (error.code === "duplicate_meter_event" || /already exists with identifier/.test(error.message));

async function deliver(dealings: Dealings, customer: Customer, batch: Batch): Promise<Batch["state"]> {
  const { db, stripe, now } = dealings;
  const { id, at, micros, first_sent_at } = batch;
  const waited = first_sent_at ? now().getTime() - first_sent_at.getTime() : 0;
  if (waited >= RESEND_MS || now().getTime() - at.getTime() > OLDEST_MS) {
    if (!first_sent_at) return "written off";
    if (await isOnMeter(dealings, customer, batch)) return "delivered";
    if (waited >= RESEND_MS + SUMMARY_LAG_MS) return "written off";
    throw new Problem("unavailable", "Stripe has yet to confirm some usage; try again in a quarter of an hour.", 900);
  }
  // Committed first: after a crash, it must be known that Stripe may have the batch, and since when.
  if (!first_sent_at)
    await db.updateTable("stripe_batches").set({ first_sent_at: now() }).where("id", "=", id).execute();
  const payload = { stripe_customer_id: customer.customer_id, value: micros };
  await stripe.billing.meterEvents
    .create({ event_name: METER_EVENT, identifier: id, timestamp: secondsOf(at), payload })
    .catch((error) => {
      if (!isRepeat(error)) throw error;
    });
  return "delivered";
}

/** Sends all that is owed, oldest first, and rejects at the first failure. */
export async function sendOwed(dealings: Dealings, customer: Customer): Promise<void> {
  const { db } = dealings;
  await sealBatches(db, customer.workspace_id);
  const waiting = await db
    .selectFrom("stripe_batches")
    .selectAll()
    .where("workspace_id", "=", customer.workspace_id)
    .where("state", "=", "waiting")
    .orderBy("first_sent_at")
    .orderBy("at")
    .execute();
  for (const batch of waiting) {
    const state = await deliver(dealings, customer, batch);
    await db.updateTable("stripe_batches").set({ state }).where("id", "=", batch.id).execute();
  }
}
