import { sql } from "kysely";
import type { Database } from "@/db/client";
import type { Digest } from "@/lib/receipt/format";

const ROWS_PER_INSERT = 100;
const SWEPT_AT_ONCE = 1000;

export function* batches<Row>(rows: Row[], size = ROWS_PER_INSERT): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += size) yield rows.slice(start, start + size);
}

export const anyOf = <Value extends string>(values: Value[]) => sql<Value>`any(${values})`;

/**
 * Makes sure that bodies are stored, and stay so until the transaction has linked them. `pack` is called only for
 * those that are new.
 */
export async function holdBodies(
  transaction: Database,
  digests: Digest[],
  pack: (digest: Digest) => Promise<{ size: number; content: Uint8Array }>,
): Promise<void> {
  if (digests.length === 0) return;
  const held = await transaction
    .selectFrom("bodies")
    .select("digest")
    .where("digest", "=", anyOf(digests))
    .forKeyShare()
    .execute();
  const missing = new Set(digests);
  for (const { digest } of held) missing.delete(digest);
  // In one order everywhere, or two writers with bodies in common could each wait for the other.
  for (const batch of batches([...missing].sort())) {
    await transaction
      .insertInto("bodies")
      .values(await Promise.all(batch.map(async (digest) => ({ ...(await pack(digest)), digest }))))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

/**
 * Deletes the bodies that have lost their last link, or only those among `digests`. It waits for no writer: a body
 * that one is about to name is left for the next sweep.
 */
export async function sweepBodies(db: Database, digests?: Digest[]): Promise<void> {
  for (let after: string | undefined = "0"; after !== undefined; ) {
    const from: string = after;
    after = await db.transaction().execute(async (transaction) => {
      const loose = await transaction
        .selectFrom("loose_bodies")
        .selectAll()
        .where("id", ">", from)
        .$if(digests !== undefined, (query) => query.where("digest", "=", anyOf(digests ?? [])))
        .orderBy("id")
        .limit(SWEPT_AT_ONCE)
        .forUpdate()
        .skipLocked()
        .execute();
      if (loose.length === 0) return undefined;
      const locked = await transaction
        .selectFrom("bodies")
        .select("digest")
        .where("digest", "=", anyOf(loose.map(({ digest }) => digest)))
        .forUpdate()
        .skipLocked()
        .execute();
      const ours = locked.map(({ digest }) => digest);
      // A statement of its own, so that it sees every link made before the lock was ours.
      await sql`
        delete from bodies where digest = any(${ours})
          and not exists (select from receipt_bodies link where link.digest = bodies.digest)
          and not exists (select from monitor_bodies link where link.digest = bodies.digest)
      `.execute(transaction);
      await sql`
        delete from loose_bodies loose where id = any(${loose.map(({ id }) => id)})
          and (digest = any(${ours}) or not exists (select from bodies where bodies.digest = loose.digest))
      `.execute(transaction);
      return loose.at(-1)?.id;
    });
  }
}
