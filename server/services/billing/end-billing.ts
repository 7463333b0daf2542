import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import { isLive } from "@/lib/subscription";
import { expireCheckouts } from "../../billing/stripe/checkout";
import { customerOf } from "../../billing/stripe/customers";
import { sendOwed } from "../../billing/stripe/outbox";
import { soleSubscription } from "../../billing/stripe/subscriptions";
import { workspacesOf } from "../accounts/workspaces";
import { type Biller, withCustomer } from "./dealings";
import { syncSubscription } from "./sync";

/** Comes before a person's deletion. It rejects while Stripe is away, since a deleted account could never cancel. */
export async function endBillingOf(biller: Biller, userId: string): Promise<void> {
  if (!biller.settings.stripe) return;
  for (const { id } of (await workspacesOf(biller.db, userId)).filter(({ onlyOwner }) => onlyOwner))
    await withCustomer(biller, id, async (dealings, customer) => {
      if (!customer) return;
      const { stripe } = dealings;
      await expireCheckouts(stripe, customer.customer_id);
      await sendOwed(dealings, customer);
      const subscription = await soleSubscription(stripe, customer.customer_id);
      if (subscription && isLive(subscription.status))
        await stripe.subscriptions.cancel(subscription.id, { invoice_now: true });
      await syncSubscription(dealings, customer);
    });
}

export async function refuseWhileSubscribed(db: Database, workspaceId: string): Promise<void> {
  if (isLive((await customerOf(db, workspaceId))?.status))
    throw new Problem("conflict", "The workspace still has a subscription at Stripe, which has to end first.");
}
