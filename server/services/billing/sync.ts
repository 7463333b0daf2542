import { grantCredits } from "../../billing/ledger/credits";
import { setPeriod } from "../../billing/ledger/period";
import { paidCredits } from "../../billing/stripe/checkout";
import { type Customer, type Dealings, updateCustomer } from "../../billing/stripe/customers";
import { sealBatches, sendOwed } from "../../billing/stripe/outbox";
import { givesPro, soleSubscription, standingOf } from "../../billing/stripe/subscriptions";
import { setPlan } from "../accounts/set-plan";
import { lockWorkspace } from "../accounts/workspaces";
import { enqueue } from "../monitor-runs/queue";
import { type Biller, withCustomer } from "./dealings";

/** Makes the plan and the period follow what Stripe says now. It takes back only a plan that it gave. */
export async function syncSubscription({ db, stripe, now }: Dealings, before: Customer): Promise<Customer> {
  const { workspace_id: workspaceId } = before;
  const standing = standingOf(await soleSubscription(stripe, before.customer_id), before, now());
  const isPro = givesPro(standing, now());
  // While the edges of the period that may just have ended are still known.
  await sealBatches(db, workspaceId);
  return db.transaction().execute(async (transaction) => {
    const workspace = await lockWorkspace(transaction, workspaceId);
    const gave_plan = isPro && (before.gave_plan || workspace?.plan === "free");
    if (gave_plan || before.gave_plan) await setPlan({ db: transaction, now }, workspaceId, isPro ? "pro" : "free");
    const { period_start: start, period_end: end } = standing;
    await setPeriod(transaction, workspaceId, isPro && start && end ? { start, end } : null, now());
    await updateCustomer(transaction, workspaceId, { ...standing, gave_plan, synced_at: now() });
    if (standing.grace_until && !before.grace_until) await enqueue(transaction, "tellOfFailedPayment", { workspaceId });
    return { ...before, ...standing, gave_plan };
  });
}

/** Everything is read afresh, so it does not matter which event led here, how often, or in what order. */
export function syncWorkspace(biller: Biller, workspaceId: string): Promise<void> {
  return withCustomer(biller, workspaceId, async (dealings, customer) => {
    if (!customer) return;
    const { db, stripe, now } = dealings;
    await syncSubscription(dealings, customer);
    for (const { micros, reference } of await paidCredits(stripe, customer.customer_id))
      await db.transaction().execute((transaction) => grantCredits(transaction, workspaceId, micros, reference, now()));
    await sendOwed(dealings, customer);
  });
}
