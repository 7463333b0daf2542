import { sql } from "kysely";
import type { Database } from "@/db/client";
import { secondsFromNow } from "@/db/time";

/** A process that dies mid-scan holds its key no longer than this. */
const LEASE_SECONDS = 10;
const RENEW_MS = 3000;

export interface VerificationKey {
  contract_id: string;
  idempotency_key: string;
}

/** The verification's id, if the key is new or was abandoned. Undefined while it is held, and once it has a result. */
export async function claim(db: Database, key: VerificationKey): Promise<string | undefined> {
  const claimed_until = secondsFromNow(LEASE_SECONDS);
  const row = await db
    .insertInto("effect_verifications")
    .values({ ...key, claimed_until })
    .onConflict((conflict) =>
      conflict
        .columns(["contract_id", "idempotency_key"])
        // Its place among the contract's verifications goes by when it is observed.
        .doUpdateSet({ claimed_until, number: sql`default` })
        .where("effect_verifications.result", "is", null)
        .where("effect_verifications.claimed_until", "<=", secondsFromNow(0)),
    )
    .returning("id")
    .executeTakeFirst();
  return row?.id;
}

/** Keeps a claim for as long as `work` takes, and gives it up at once if that fails. */
export async function holding(db: Database, id: string, work: () => Promise<void>): Promise<void> {
  // A claim that lapses costs a second scan, never a second result, so a failed renewal is no fault.
  const leaseFor = (seconds: number) =>
    db
      .updateTable("effect_verifications")
      .set({ claimed_until: secondsFromNow(seconds) })
      .where("id", "=", id)
      .execute()
      .catch(() => {});
  const renewal = setInterval(leaseFor, RENEW_MS, LEASE_SECONDS);
  try {
    await work();
  } catch (error) {
    await leaseFor(0);
    throw error;
  } finally {
    clearInterval(renewal);
  }
}
