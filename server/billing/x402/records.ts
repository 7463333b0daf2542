import { randomUUID } from "node:crypto";
import { type Insertable, type Selectable, sql, type Updateable } from "kysely";
import type { Database } from "@/db/client";
import type { Tables } from "@/db/tables";
import { secondsFromNow } from "@/db/time";

type Table = Tables["payments"];
export type PaymentRecord = Selectable<Table>;

export const LEASE_SECONDS = 10;

export const isIdle = sql<boolean>`(payments.busy_until is null or payments.busy_until < now())`;

const lease = () => ({ attempt: randomUUID(), busy_until: secondsFromNow(LEASE_SECONDS) });

export const findRecord = (db: Database, id: string) =>
  db.selectFrom("payments").selectAll().where("id", "=", id).executeTakeFirst();

/** Undefined when the payment is on record already. */
export const insertRecord = (db: Database, values: Omit<Insertable<Table>, "attempt" | "state">) =>
  db
    .insertInto("payments")
    .values({ ...values, ...lease(), state: "running" })
    .onConflict((conflict) => conflict.doNothing())
    .returningAll()
    .executeTakeFirst();

/** Undefined while another process works on it. */
export const takeRecord = (db: Database, { id, request }: Pick<PaymentRecord, "id" | "request">) =>
  db
    .updateTable("payments")
    .set(lease())
    .where("id", "=", id)
    .where("request", "=", request)
    .where(isIdle)
    .returningAll()
    .executeTakeFirst();

const held = (db: Database, { id, attempt }: PaymentRecord) =>
  db.updateTable("payments").where("id", "=", id).where("attempt", "=", attempt);

/** Rejects when another process has taken the record over, so that one which stalled goes no further. */
export const changeRecord = (db: Database, record: PaymentRecord, changes: Updateable<Table>) =>
  held(db, record).set(changes).returningAll().executeTakeFirstOrThrow();

export const renewRecord = (db: Database, record: PaymentRecord) =>
  held(db, record)
    .where("busy_until", "is not", null)
    .set({ busy_until: secondsFromNow(LEASE_SECONDS) })
    .execute();

/** A payment whose run gave no answer was never sent for settlement, and may be used again. */
export async function releaseRecord(db: Database, record: PaymentRecord): Promise<void> {
  const { id, attempt } = record;
  await db
    .deleteFrom("payments")
    .where("id", "=", id)
    .where("attempt", "=", attempt)
    .where("state", "=", "running")
    .execute();
  await held(db, record).set({ busy_until: null }).execute();
}
