import { sql } from "kysely";
import type { Database } from "@/db/client";
import { receiptId } from "@/lib/receipt/format";
import type { Signer } from "../../core/signing";
import { publishKey } from "./keys";
import type { PackedReceipt } from "./pack";

/** Writers share this lock and a deletion holds it alone, so a body is never removed as a new receipt names it. */
const BODIES_LOCK = 0x61737361;

const ROWS_PER_INSERT = 100;

function* batches<Row>(rows: Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) yield rows.slice(start, start + ROWS_PER_INSERT);
}

/** Signs a receipt of any kind and stores it, within the caller's transaction. Returns its id. */
export async function storeReceipt(
  transaction: Database,
  { kind, digest, issuedAt, body, evidence, bodies, parts }: PackedReceipt,
  { signer, expiresAt }: { signer: Signer; expiresAt: Date | null },
): Promise<string> {
  const id = receiptId(digest);
  const { kid, value: signature } = signer.sign(digest);
  await sql`select pg_advisory_xact_lock_shared(${BODIES_LOCK})`.execute(transaction);
  await publishKey(transaction, signer.publicKey);
  const isNew = await transaction
    .insertInto("receipts")
    .values({ id, kind, digest, issued_at: new Date(issuedAt), body, evidence, kid, signature, expires_at: expiresAt })
    .onConflict((conflict) => conflict.doNothing())
    .returning("id")
    .executeTakeFirst();
  if (!isNew) return id;

  // In one order everywhere, or two writers with bodies in common could each wait for the other.
  for (const batch of batches(bodies.toSorted((a, b) => (a.digest < b.digest ? -1 : 1)))) {
    await transaction
      .insertInto("bodies")
      .values(batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    await transaction
      .insertInto("receipt_bodies")
      .values(batch.map(({ digest }) => ({ receipt_id: id, digest })))
      .execute();
  }
  for (const batch of batches(parts)) {
    await transaction
      .insertInto("receipt_parts")
      .values(batch.map((part) => ({ receipt_id: id, ...part })))
      .execute();
  }
  return id;
}

/** Removes receipts, all that hangs on them, and the bodies that no other receipt names. */
export async function deleteReceipts(db: Database, ids: string[]): Promise<void> {
  await db.transaction().execute(async (transaction) => {
    await sql`select pg_advisory_xact_lock(${BODIES_LOCK})`.execute(transaction);
    const named = await transaction
      .deleteFrom("receipt_bodies")
      .where("receipt_id", "in", ids)
      .returning("digest")
      .execute();
    await transaction.deleteFrom("receipts").where("id", "in", ids).execute();
    await sql`
      delete from bodies
      where digest = any(${named.map(({ digest }) => digest)})
        and not exists (select from receipt_bodies where receipt_bodies.digest = bodies.digest)
    `.execute(transaction);
  });
}
