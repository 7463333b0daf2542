import type { EffectInput, EffectVerdict } from "@/lib/effect/result";
import type { ListedVerdict } from "@/lib/receipt/listing";
import { effectKind } from "../../core/effect/kind";
import { observeEffect, observeFixture } from "../../core/effect/observe";
import type { Runtime } from "../../runtime/runtime";
import type { Settle } from "../metering/paid-work";
import { packRun } from "../receipts/pack-run";
import { storeWorkspaceReceipt } from "../receipts/workspace";
import { type ConnectionRow, secretHeadersOf, sourceOf } from "./connections";
import type { ContractRow } from "./contracts";
import { fixtureIssues } from "./fixture";

const LISTED: Record<EffectVerdict, ListedVerdict> = {
  verified: "pass",
  contradicted: "fail",
  indeterminate: "indeterminate",
};

/** Observes, judges and attests. The result is stored with its receipt, unless another process has stored one first. */
export async function runVerification(
  runtime: Runtime,
  verificationId: string,
  contract: ContractRow,
  connection: ConnectionRow,
  settle: Settle,
): Promise<void> {
  const { db, transport, vault, now } = runtime;
  const input: EffectInput = {
    target: contract.target,
    contractId: contract.id,
    verificationId,
    correlationKey: contract.correlation_key,
    source: sourceOf(connection),
    repository: contract.repository,
    marker: contract.marker,
    expected: JSON.parse(contract.expected),
    markerIssuedAt: contract.marker_issued_at.toISOString(),
    observedAt: now().toISOString(),
  };
  const isFixture = connection.adapter === "fixture";
  const evidence = isFixture
    ? observeFixture(input, await fixtureIssues(db, connection.id))
    : await observeEffect(input, transport, secretHeadersOf(vault, connection));
  const result = effectKind.judge(input, evidence);

  const run = { kind: effectKind.name, judge: effectKind.version, input, result, evidence };
  const packed = packRun(runtime, run);
  const listing = {
    signer: await runtime.signer(),
    workspaceId: contract.workspace_id,
    label: `${contract.correlation_key} in ${isFixture ? "the tutorial fixture" : (contract.repository ?? contract.target)}`,
    verdict: LISTED[result.verdict],
    subject: contract.id,
  };
  await db.transaction().execute(async (transaction) => {
    const own = transaction.updateTable("effect_verifications").where("id", "=", verificationId);
    const { numUpdatedRows } = await own
      .set({ verdict: result.verdict, result: JSON.stringify(result) })
      .where("result", "is", null)
      .executeTakeFirstOrThrow();
    if (numUpdatedRows === 0n) return;
    const receiptId = await storeWorkspaceReceipt(transaction, packed, listing);
    await own.set({ receipt_id: receiptId }).execute();
    await settle(transaction, { receiptId, isCharged: result.verdict !== "indeterminate" });
  });
}
