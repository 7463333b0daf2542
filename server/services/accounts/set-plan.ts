import { PLANS, type PlanId } from "@/lib/plans";
import type { Runtime } from "../../runtime/runtime";
import { applyPlan } from "../monitors/apply-plan";

/** Setting the plan that a workspace already has leaves its grace period as it is. */
export function setPlan({ db, now }: Pick<Runtime, "db" | "now">, workspaceId: string, plan: PlanId): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    const before = await transaction
      .selectFrom("workspaces")
      .select("plan")
      .where("id", "=", workspaceId)
      .forNoKeyUpdate()
      .executeTakeFirstOrThrow();
    if (before.plan === plan) return;
    const downgraded_at = PLANS[plan].historyDays < PLANS[before.plan].historyDays ? now() : null;
    await transaction.updateTable("workspaces").set({ plan, downgraded_at }).where("id", "=", workspaceId).execute();
    await applyPlan(transaction, workspaceId, plan);
  });
}
