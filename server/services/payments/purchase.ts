import { createHmac } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { SettleResponse } from "@x402/core/types";
import { Problem } from "@/lib/errors";
import { FREE_RUNS_PER_HOUR, PRICES } from "@/lib/prices";
import { countFreeRuns } from "../../billing/ledger/free-runs";
import type { Gateway } from "../../billing/x402/gateway";
import { onTerms, paymentIdOf, readPayment, type SentPayment } from "../../billing/x402/payment";
import { changeRecord, findRecord, insertRecord, type PaymentRecord, takeRecord } from "../../billing/x402/records";
import { canonicalJson } from "../../core/canonical";
import type { Payer, Settlement } from "../metering/payer";
import { spend } from "../rate-limits";
import { type Context, invoke, type UseCase } from "../use-case";
import { kindOf } from "./offer";
import { holding, resolve, settle } from "./settlement";

const POLL_MS = 200;
const WAIT_MS = 30_000;
const RETRY_SECONDS = 15;

export interface Order {
  useCase: UseCase;
  input: unknown;
  /** The x402 payment, decoded. */
  sent: unknown;
  /** Told of a settlement that succeeded or failed, before the answer or the refusal. */
  onSettlement(response: SettleResponse): void;
}

interface Purchase extends Order {
  context: Context;
  gateway: Gateway;
  sent: SentPayment;
  id: string;
  request: string;
}

/** Only a verified payment goes on record, so that nobody can use up another's nonce or free runs. */
async function verifyAndRecord({ context, gateway, useCase, sent, id, request }: Purchase) {
  const { db, now, vault, log, settings } = context.runtime;
  const kind = kindOf(useCase);
  const { micros } = PRICES[kind];
  const payment = onTerms(sent, gateway.termsFor(micros), now());
  await spend(db, {
    key: `payments ${context.caller.address}`,
    perMinute: settings.runsPerMinute,
    refusal: `You have sent ${settings.runsPerMinute} payments in a minute`,
  });
  const [found, height] = await Promise.all([gateway.facilitator.verify(payment), gateway.chain?.height()]);
  if (found.is === "unspent") {
    const { network, asset, amount } = payment.accepted;
    const { from, validBefore } = payment.payload.authorization;
    return insertRecord(db, {
      ...{ id, request, payer: from, network, asset, amount, kind, micros, from_block: height },
      valid_before: new Date(Number(validBefore) * 1000),
      payload: vault.seal(JSON.stringify(payment), id),
    });
  }
  // Its twin may have been settled while this one was being verified.
  if (await findRecord(db, id)) return undefined;
  if (found.is === "void") throw new Problem("payment-required", `The payment is not valid (${found.reason}).`);
  log.warn({ found }, "the x402 facilitator could not verify a payment");
  throw new Problem("unavailable", "The payment could not be checked, so nothing was run or charged.", RETRY_SECONDS);
}

async function runAndSettle({ context, gateway, useCase, input }: Purchase, record: PaymentRecord) {
  const { runtime } = context;
  let stored: Settlement | undefined;
  const payer: Payer = {
    id: `x402 ${record.payer}`,
    freeRunsPerHour: FREE_RUNS_PER_HOUR.other,
    reserve: async () => ({
      async commit(transaction, settlement) {
        const { receiptId, isCharged } = settlement;
        await changeRecord(transaction, record, { receipt_id: receiptId });
        await transaction.updateTable("receipts").set({ withheld: isCharged }).where("id", "=", receiptId).execute();
        stored = settlement;
      },
      async release() {},
    }),
  };
  const answer = runtime.vault.seal(JSON.stringify(await invoke(useCase, input, { ...context, payer })), record.id);
  if (!stored?.isCharged) return changeRecord(runtime.db, record, { answer, state: "free", payload: null });
  const unknown = await changeRecord(runtime.db, record, { answer, state: "unknown" });
  const ended = await settle(runtime, gateway, unknown, "first");
  if (ended.state !== "settled") await countFreeRuns(runtime.db, [payer.id], runtime.now());
  return ended;
}

/** Its payer is here and asking, so a payment that is still unspent is sent again. The chain honours it once. */
async function resume({ context: { runtime }, gateway }: Purchase, taken: PaymentRecord) {
  if (taken.state === "running") return undefined;
  if (!taken.payload) return taken;
  const { record, isUnspent } = await resolve(runtime, gateway, taken);
  return isUnspent && record.state === "unknown" ? settle(runtime, gateway, record, "again") : record;
}

/** Undefined while another request works on this payment, or when one that died has just been cleared away. */
async function advance(purchase: Purchase): Promise<PaymentRecord | undefined> {
  const { runtime } = purchase.context;
  const known = await findRecord(runtime.db, purchase.id);
  if (!known) {
    const record = await verifyAndRecord(purchase);
    return record && holding(runtime, record, () => runAndSettle(purchase, record));
  }
  if (known.request !== purchase.request)
    throw new Problem("conflict", "This payment was used for another request; sign a new one.");
  if (!known.payload) return known;
  const taken = await takeRecord(runtime.db, known);
  return taken && holding(runtime, taken, () => resume(purchase, taken));
}

function deliver({ context, onSettlement }: Purchase, record: PaymentRecord): unknown {
  const { id, state, payer, amount, answer, reason } = record;
  const about = { payer, transaction: record.transaction ?? "", network: record.network as SettleResponse["network"] };
  // Not a 402, at which a client would pay again.
  if (state === "unknown")
    throw new Problem(
      "unavailable",
      "It is not yet known whether the payment went through, so the result is held back; send the same request with the same payment again, and do not sign another.",
      RETRY_SECONDS,
    );
  if (state === "failed") {
    onSettlement({ ...about, success: false, errorReason: reason ?? undefined });
    throw new Problem("payment-required", `The payment could not be settled (${reason}), so the result is withheld.`);
  }
  if (answer === null) throw new Problem("conflict", "This payment was used, and its result is no longer kept.");
  if (state === "settled") onSettlement({ ...about, success: true, amount });
  return JSON.parse(context.runtime.vault.open(answer, id));
}

/** Runs a use case once for an x402 payment, and gives the same answer whenever both are sent again. */
export async function purchase(order: Order, context: Context): Promise<unknown> {
  const { x402: gateway, vault } = context.runtime;
  if (!gateway) throw new Problem("payment-required", "This server takes no x402 payments; use an API key.");
  const sent = readPayment(order.sent);
  // With the signature, since a repeat is not verified again.
  const request = createHmac("sha256", vault.derive("payments"))
    .update(canonicalJson([sent.payload, order.useCase.name, order.input]))
    .digest("base64url");
  const whole = { ...order, context, gateway, sent, id: paymentIdOf(sent), request };
  for (const late = AbortSignal.timeout(WAIT_MS); !late.aborted; await sleep(POLL_MS)) {
    const record = await advance(whole);
    if (record) return deliver(whole, record);
  }
  throw new Problem("conflict", "The run that this payment bought has not ended; send both again in a moment.", 5);
}
