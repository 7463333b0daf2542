import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import { PLANS, type PlanId } from "@/lib/plans";
import { refreshAccount } from "../../billing/ledger/accounts";
import type { Runtime } from "../../runtime/runtime";
import { applyPlan } from "../monitors/apply-plan";
import { lockWorkspace } from "./workspaces";

/** Setting the plan that a workspace already has leaves its grace period as it is. `db` may be a transaction. */
export function setPlan({ db, now }: Pick<Runtime, "db" | "now">, workspaceId: string, plan: PlanId): Promise<void> {
  async function change(transaction: Database) {
    const before = await lockWorkspace(transaction, workspaceId);
    if (!before) throw new Problem("not-found", "That workspace has been deleted.");
    if (before.plan === plan) return;
    const downgraded_at = PLANS[plan].historyDays < PLANS[before.plan].historyDays ? now() : null;
    await transaction.updateTable("workspaces").set({ plan, downgraded_at }).where("id", "=", workspaceId).execute();
    await applyPlan(transaction, workspaceId, plan, now());
    await refreshAccount(transaction, workspaceId, now());
  }
  return db.isTransaction ? change(db) : db.transaction().execute(change);
}
