import { Problem } from "@/lib/errors";
import type { PlanId } from "@/lib/plans";
import { setUpCatalogue } from "../../billing/stripe/catalogue";
import { isStripeError, openStripe } from "../../billing/stripe/client";
import { differences } from "../../billing/stripe/compare";
import { customerOf, updateCustomer } from "../../billing/stripe/customers";
import { givesPro } from "../../billing/stripe/subscriptions";
import { inTurn } from "../../billing/stripe/turn";
import type { Operator } from "../accounts/operator";
import { setPlan } from "../accounts/set-plan";

/** The operator is told Stripe's own words. */
async function withStripe<Result>(
  { settings }: Pick<Operator, "settings">,
  work: (stripe: Awaited<ReturnType<typeof openStripe>>) => Promise<Result>,
): Promise<Result> {
  if (!settings.stripe) throw new Problem("bad-input", "Set STRIPE_SECRET_KEY and STRIPE_WEBHOOK_SECRET first.");
  return work(await openStripe(settings.stripe)).catch((error) => {
    throw isStripeError(error) ? new Problem("unreachable", `The call to Stripe failed: ${error.message}`) : error;
  });
}

export const setUpStripe = (operator: Pick<Operator, "settings">): Promise<string[]> =>
  withStripe(operator, setUpCatalogue);

export function reconcile(operator: Operator, days: number): Promise<{ customers: number; found: string[] }> {
  return withStripe(operator, async (stripe) => {
    const all = await operator.db
      .selectFrom("stripe_customers")
      .select("workspace_id")
      .orderBy("workspace_id")
      .execute();
    const found: string[] = [];
    for (const { workspace_id: id } of all)
      await inTurn(operator.db, id, async (db) => {
        const customer = await customerOf(db, id);
        if (!customer) return;
        for (const difference of await differences({ db, stripe, now: operator.now }, customer, days))
          found.push(`Workspace ${id} (${customer.customer_id}): ${difference}.`);
      });
    return { customers: all.length, found };
  });
}

/** From now on the plan is the operator's, and the end of a subscription leaves it as it is. */
export function setGrantedPlan({ db: pool, now }: Operator, workspaceId: string, plan: PlanId): Promise<void> {
  return inTurn(pool, workspaceId, (db) =>
    db.transaction().execute(async (transaction) => {
      const customer = await customerOf(transaction, workspaceId);
      if (plan === "free" && customer && givesPro(customer, now()))
        throw new Problem("conflict", "That workspace pays for Pro; cancel its subscription at Stripe first.");
      await setPlan({ db: transaction, now }, workspaceId, plan);
      await updateCustomer(transaction, workspaceId, { gave_plan: false });
    }),
  );
}
