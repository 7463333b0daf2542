import type { Gateway } from "../../billing/x402/gateway";
import type { Finding, Payment } from "../../billing/x402/payment";
import {
  changeRecord,
  LEASE_SECONDS,
  type PaymentRecord,
  releaseRecord,
  renewRecord,
} from "../../billing/x402/records";
import type { Runtime } from "../../runtime/runtime";

/** A facilitator will not speak of an expired payment, so its last word counts if it is no older than this. */
const LAST_WORD_MS = 90_000;

/** Keeps other processes off a record that this one has inserted or taken. */
export async function holding<Result>(
  { db, background }: Runtime,
  record: PaymentRecord,
  work: () => Promise<Result>,
): Promise<Result> {
  const renewal = setInterval(() => background.add(renewRecord(db, record)), (LEASE_SECONDS * 1000) / 4);
  const working = work().finally(() => {
    clearInterval(renewal);
    return releaseRecord(db, record);
  });
  // A server that is stopping waits for it.
  background.add(working.catch(() => {}));
  return working;
}

const paymentOf = ({ vault }: Runtime, { id, payload }: PaymentRecord): Payment =>
  JSON.parse(vault.open(payload as Uint8Array, id));

const markSettled = ({ db }: Runtime, record: PaymentRecord, transaction: string) =>
  db.transaction().execute(async (held) => {
    await held.updateTable("receipts").set({ withheld: false }).where("id", "=", record.receipt_id).execute();
    return changeRecord(held, record, { state: "settled", transaction, payload: null, reason: null });
  });

/** It cannot tell our transfer from another with the same nonce, so it never overturns its own refusal. */
async function facilitatorsWord(runtime: Runtime, gateway: Gateway, record: PaymentRecord): Promise<Finding> {
  const hasExpired = runtime.now() > record.valid_before;
  if (record.state === "failed") return { is: hasExpired ? "void" : "unknown" };
  if (hasExpired) {
    return record.unused_at && +record.valid_before - +record.unused_at < LAST_WORD_MS
      ? { is: "void", reason: "it expired unspent" }
      : { is: "unknown", reason: "it has expired, and only the chain can tell now: set X402_RPC_URL" };
  }
  const found = await gateway.facilitator.verify(paymentOf(runtime, record));
  if (found.is !== "void") return found;
  return /nonce_already_used/.test(found.reason ?? "") ? { is: "paid", transaction: "" } : { ...found, is: "unknown" };
}

/** Asks what became of a held payment, and records it. It moves no money. */
export async function resolve(runtime: Runtime, gateway: Gateway, record: PaymentRecord) {
  const { db, log, now } = runtime;
  let found = await gateway.chain?.find(paymentOf(runtime, record), record.from_block);
  // While the node is away, the facilitator can still tell of a payment that has not expired.
  if (!found || (found.is === "unknown" && now() < record.valid_before))
    found = await facilitatorsWord(runtime, gateway, record);
  if (found.is === "unknown" && found.reason)
    log.warn({ payment: record.id, reason: found.reason }, "a payment is still unresolved");
  const changes = {
    void: { state: "failed", payload: null, reason: record.reason ?? ("reason" in found ? found.reason : null) },
    unspent: { unused_at: now() },
  } as const;
  return {
    isUnspent: found.is === "unspent",
    record:
      found.is === "paid"
        ? await markSettled(runtime, record, found.transaction)
        : found.is === "unknown"
          ? record
          : await changeRecord(db, record, changes[found.is]),
  };
}

/** For a held payment that is `unknown`. A refusal of a second try may only mean that the first got through. */
export async function settle(runtime: Runtime, gateway: Gateway, record: PaymentRecord, turn: "first" | "again") {
  const sent = await changeRecord(runtime.db, record, { unused_at: null });
  const found = await gateway.facilitator.settle(paymentOf(runtime, sent));
  if (found.is === "paid") return markSettled(runtime, sent, found.transaction);
  runtime.log.warn({ payment: sent.id, reason: found.reason }, "a payment was not settled");
  const isRefused = found.is === "void" && turn === "first";
  // A facilitator also reports failure when its own node failed after taking the transfer, so the payment stays watched.
  const known = isRefused ? await changeRecord(runtime.db, sent, { state: "failed", reason: found.reason }) : sent;
  return (await resolve(runtime, gateway, known)).record;
}
