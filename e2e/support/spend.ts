import type { Database } from "@/db/client";
import { PRICES } from "@/lib/prices";
import { commit } from "@/server/billing/ledger/commit";

/** Enters as many grades in the ledger as cost this much, without running them. */
export function spend(db: Database, workspaceId: string, micros: number, now: Date): Promise<void> {
  const uses = Array(micros / PRICES.grade.micros).fill({ workspaceId, kind: "grade", isCharged: true });
  return db.transaction().execute((transaction) => commit(transaction, uses, now));
}
