import type { Insertable } from "kysely";
import type { Database } from "@/db/client";
import type { Tables } from "@/db/tables";
import { receiptId } from "@/lib/receipt/format";
import type { Signer } from "../../core/signing";
import { batches, holdBodies, sweepBodies } from "./bodies";
import { publishKey } from "./keys";
import type { PackedReceipt } from "./pack";

interface Keeping {
  signer: Signer;
  expiresAt: Date | null;
  monitorId?: string;
  listed?: Pick<Insertable<Tables["receipts"]>, "workspace_id" | "label" | "verdict" | "subject">;
}

/** Signs a receipt of any kind and stores it, within the caller's transaction. Returns its id. */
export async function storeReceipt(
  transaction: Database,
  { kind, digest, issuedAt, body, evidence, bodies, parts }: PackedReceipt,
  { signer, expiresAt, monitorId, listed }: Keeping,
): Promise<string> {
  const id = receiptId(digest);
  const { kid, value: signature } = signer.sign(digest);
  await publishKey(transaction, signer.publicKey);
  const keeping = { issued_at: new Date(issuedAt), expires_at: expiresAt, monitor_id: monitorId, ...listed };
  const isNew = await transaction
    .insertInto("receipts")
    .values({ id, kind, digest, body, evidence, kid, signature, ...keeping })
    .onConflict((conflict) => conflict.doNothing())
    .returning("id")
    .executeTakeFirst();
  if (!isNew) return id;

  const byDigest = new Map(bodies.map((packed) => [packed.digest, packed]));
  const digests = [...byDigest.keys()];
  await holdBodies(transaction, digests, async (name) => byDigest.get(name) as (typeof bodies)[number]);
  for (const batch of batches(digests)) {
    await transaction
      .insertInto("receipt_bodies")
      .values(batch.map((digest) => ({ receipt_id: id, digest })))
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
  const named = await db.selectFrom("receipt_bodies").select("digest").where("receipt_id", "in", ids).execute();
  await db.deleteFrom("receipts").where("id", "in", ids).execute();
  await sweepBodies(
    db,
    named.map(({ digest }) => digest),
  );
}
