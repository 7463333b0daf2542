import { setTimeout as sleep } from "node:timers/promises";
import { Problem } from "@/lib/errors";
import { strictObject } from "../../core/suite/strict-object";
import { paidWork } from "../metering/paid-work";
import { spend } from "../rate-limits";
import { type Context, defineUseCase } from "../use-case";
import { claim, holding } from "./claim";
import { connectionsOf } from "./connections";
import { type ContractRow, contractSchema, findContract, keyText } from "./contracts";
import { runVerification } from "./run-verification";
import { endedVerifications, verificationSchema, verificationView } from "./verifications";

const SCANS_PER_MINUTE = 120;
const POLL_MS = 100;

async function scan(context: Context, id: string, contract: ContractRow): Promise<void> {
  const { runtime } = context;
  const { workspace_id, connection_id } = contract;
  const connection = await connectionsOf(runtime.db, workspace_id).where("id", "=", connection_id).executeTakeFirst();
  if (!connection) {
    throw new Problem(
      "conflict",
      "This contract's connection was deleted; do not write again, but register its correlation_key on a new one and verify that.",
    );
  }
  const refusal = "This workspace has verified too many effects";
  await spend(runtime.db, { key: `effects ${workspace_id}`, perMinute: SCANS_PER_MINUTE, refusal });
  await paidWork(context, "effect", (settle) => runVerification(runtime, id, contract, connection, settle));
}

export const verifyEffect = defineUseCase({
  name: "verifyEffect",
  description:
    "Call this in place of repeating a write whose reply was lost. Reads the receiving system for a contract's marker, and answers `verified`, `contradicted` or `indeterminate`, with what to do next. No verdict permits another write, and Assay never writes.",
  effect: "writes",
  access: "workspace",
  route: "POST /contracts/{id}/verify",
  reachesOut: true,
  price: "effect",
  input: strictObject({
    id: contractSchema.shape.id.describe("Which contract: the `id` that register_contract gave."),
    idempotency_key: keyText.describe("A new one observes afresh. A used one gives its first result again."),
  }),
  output: verificationSchema,
  async handler({ id, idempotency_key }, context) {
    const { runtime, actor } = context;
    const { db } = runtime;
    const contract = await findContract(db, actor.workspaceId, id);
    const key = { contract_id: contract.id, idempotency_key };
    // Every caller answers from the stored row, whichever of them made it.
    for (;;) {
      const ended = await endedVerifications(db)
        .where((row) => row.and(key))
        .executeTakeFirst();
      if (ended) return verificationView(runtime, ended);
      const claimed = await claim(db, key);
      await (claimed ? holding(db, claimed, () => scan(context, claimed, contract)) : sleep(POLL_MS));
    }
  },
});
