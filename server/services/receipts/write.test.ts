import { expect, test } from "vitest";
import { testInstance } from "@/e2e/support/runtime";
import { digestOf } from "../../core/evidence";
import { sweepBodies } from "./bodies";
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

test("a deletion neither waits for a writer that is about to name the same body, nor takes it", async () => {
  const { db, signer } = (await testInstance()).runtime;
  const keeping = { signer: await signer(), expiresAt: null };
  const old = await storeReceipt(db, receiptNamed("old"), keeping);

  const writer = await db.startTransaction().execute();
  const fresh = await storeReceipt(writer, receiptNamed("fresh"), keeping);
  await deleteReceipts(db, [old]);
  await writer.commit().execute();
  await sweepBodies(db);

  expect(
    await db
      .selectFrom("receipt_bodies")
      .innerJoin("bodies", "bodies.digest", "receipt_bodies.digest")
      .select("receipt_id")
      .execute(),
  ).toEqual([{ receipt_id: fresh }]);
});
