import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { testInstance } from "@/e2e/support/runtime";
import { digestOf } from "../../core/evidence";
import { deleteReceipts, storeReceipt } from "./write";

const content = Buffer.from("shared");
const receiptNamed = (name) => ({
  kind: "grade",
  digest: digestOf(name),
  issuedAt: new Date().toISOString(),
  body: content,
  evidence: content,
  bodies: [{ digest: digestOf(content), size: content.length, content }],
  parts: [],
});

test("a deletion waits for a writer that is about to name the same body, and then spares it", async () => {
  const { db, signer } = (await testInstance()).runtime;
  const keeping = { signer: await signer(), expiresAt: null };
  const old = await storeReceipt(db, receiptNamed("old"), keeping);

  const writer = await db.startTransaction().execute();
  const fresh = await storeReceipt(writer, receiptNamed("fresh"), keeping);
  const deletion = deleteReceipts(db, [old]);
  const waiting = sql`select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
  await vi.waitFor(async () => expect((await waiting.execute(db)).rows).toHaveLength(1), 10_000);
  await writer.commit().execute();
  await deletion;

  expect(
    await db
      .selectFrom("receipt_bodies")
      .innerJoin("bodies", "bodies.digest", "receipt_bodies.digest")
      .select("receipt_id")
      .execute(),
  ).toEqual([{ receipt_id: fresh }]);
});
