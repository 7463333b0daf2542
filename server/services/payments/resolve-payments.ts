import pLimit from "p-limit";
import { secondsFromNow } from "@/db/time";
import { isIdle, takeRecord } from "../../billing/x402/records";
import type { Runtime } from "../../runtime/runtime";
import { UNLISTED_KEPT_MS } from "../receipts/unlisted";
import { holding, resolve } from "./settlement";

const AT_ONCE = 4;
const IN_ONE_TURN = 500;

/** Finds out what became of settlements that gave no sure answer, and forgets what is of no more use. */
export async function resolvePayments(runtime: Runtime): Promise<void> {
  const { db, x402, log } = runtime;
  const isOld = secondsFromNow(-UNLISTED_KEPT_MS / 1000);
  await db
    .updateTable("payments")
    .set({ answer: null })
    .where("answer", "is not", null)
    .where("created_at", "<", isOld)
    .execute();
  if (!x402) return;
  const open = await db
    .selectFrom("payments")
    .select(["id", "request"])
    .where("payload", "is not", null)
    .where(isIdle)
    .orderBy("valid_before", "desc")
    .limit(IN_ONE_TURN)
    .execute();
  await pLimit(AT_ONCE).map(open, async ({ id, request }) => {
    const record = await takeRecord(db, { id, request });
    if (!record) return;
    // A run that a crash cut short has nothing to resolve, and goes when it is released.
    await holding(runtime, record, async () => {
      if (record.state !== "running" && record.payload) await resolve(runtime, x402, record);
    }).catch((err) => log.error({ err, payment: id }, "a payment could not be resolved"));
  });
}
