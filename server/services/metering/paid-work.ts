import type { Database } from "@/db/client";
import { isProblem, Problem } from "@/lib/errors";
import { formatMicros, PRICES, type WorkKind } from "@/lib/prices";
import { countFreeRuns, HOUR_MS, isSparedCap, outOfFreeRuns } from "../../billing/ledger/free-runs";
import type { Runtime } from "../../runtime/runtime";
import type { Context } from "../use-case";
import type { Payer, Quote, Settlement } from "./payer";
import { workspacePayer } from "./workspace-payer";

/** The work calls it last in the transaction that stores its receipt, so that both are kept or neither. */
export type Settle = (transaction: Database, settlement: Settlement) => Promise<void>;

export function quoteOf(kind: WorkKind, maxCharge = Number.POSITIVE_INFINITY): Quote {
  const { micros } = PRICES[kind];
  if (micros <= maxCharge) return { kind, micros };
  throw new Problem(
    "over-max-charge",
    `This costs ${formatMicros(micros)}, which is more than the ${formatMicros(maxCharge)} of maxChargeUsd, so it was not run.`,
  );
}

async function refusePastFreeRuns({ db, now }: Runtime, { id, workspaceId, freeRunsPerHour }: Payer): Promise<void> {
  const at = now();
  if ((await outOfFreeRuns(db, [id], freeRunsPerHour, at)).size === 0) return;
  if (workspaceId && (await isSparedCap(db, workspaceId, at))) return;
  throw new Problem(
    "rate-limited",
    `${freeRunsPerHour} runs in this hour gave no result and cost nothing, which is the most allowed; fix their cause and try again in the next hour.`,
    Math.ceil((HOUR_MS - (+at % HOUR_MS)) / 1000),
  );
}

/** Quotes, reserves, runs, and commits or releases. Work that rejects, or never settles, costs nothing. */
export async function paidWork<Result>(
  { runtime, caller: { actor }, payer: given, maxCharge }: Context,
  kind: WorkKind,
  work: (settle: Settle) => Promise<Result>,
): Promise<Result> {
  const payer = given ?? (actor && workspacePayer(runtime, actor));
  if (!payer) throw new Problem("unauthenticated", "This is paid work, which needs an API key or a payment.");
  const quote = quoteOf(kind, maxCharge);
  await refusePastFreeRuns(runtime, payer);
  const hold = await payer.reserve(quote);
  // Neither a lost count nor a hold that is left to lapse is a reason to withhold an answer.
  const note = (err: unknown) => runtime.log.warn({ err }, "paid work could not be tidied up");
  let wasFree = false;
  try {
    return await work((transaction, settlement) => {
      wasFree = !settlement.isCharged;
      return hold.commit(transaction, settlement);
    });
  } catch (error) {
    wasFree = !isProblem(error) || error.status >= 500;
    throw error;
  } finally {
    await hold.release().catch(note);
    if (wasFree) await countFreeRuns(runtime.db, [payer.id], runtime.now()).catch(note);
  }
}
