import type Stripe from "stripe";
import { effectOf, isLive, PAYMENT_GRACE_DAYS } from "@/lib/subscription";
import { PRO_PRODUCT } from "./catalogue";
import { dateOf, everyItem, isStripeError } from "./client";
import type { Customer } from "./customers";

const GRACE_MS = PAYMENT_GRACE_DAYS * 86_400_000;

const proItem = ({ items }: Stripe.Subscription) => items.data.find(({ price }) => price.product === PRO_PRODUCT);

/** Newest first. The Stripe account may sell other things too. */
export async function subscriptionsOf(stripe: Stripe, customer: string): Promise<Stripe.Subscription[]> {
  return (await everyItem(stripe.subscriptions.list({ customer, status: "all", limit: 100 }))).filter(proItem);
}

async function refund(stripe: Stripe, invoice: string): Promise<void> {
  for (const { payment } of (await stripe.invoicePayments.list({ invoice, status: "paid" })).data) {
    if (typeof payment.payment_intent !== "string") continue;
    await stripe.refunds.create({ payment_intent: payment.payment_intent, reason: "duplicate" }).catch((error) => {
      if (!isStripeError(error) || error.code !== "charge_already_refunded") throw error;
    });
  }
}

/**
 * The subscription that counts. A second would bill the fee and the same meter again, so of several the oldest that
 * is paid up stays, and the others are cancelled with no final invoice.
 */
export async function soleSubscription(stripe: Stripe, customer: string): Promise<Stripe.Subscription | undefined> {
  const all = await subscriptionsOf(stripe, customer);
  const live = all.filter(({ status }) => isLive(status));
  const kept = live.findLast(({ status }) => effectOf(status).plan === "pro") ?? live.at(-1);
  for (const extra of live.filter((each) => each !== kept)) {
    // First, since a cancelled one is not looked at again.
    if (effectOf(extra.status).plan === "pro" && typeof extra.latest_invoice === "string")
      await refund(stripe, extra.latest_invoice);
    await stripe.subscriptions.cancel(extra.id);
  }
  return kept ?? all[0];
}

export type Standing = Pick<Customer, "status" | "period_start" | "period_end" | "ends_at" | "grace_until">;

export function standingOf(subscription: Stripe.Subscription | undefined, before: Standing, now: Date): Standing {
  const item = subscription && proItem(subscription);
  if (!item) return { status: null, period_start: null, period_end: null, ends_at: null, grace_until: null };
  const { status, cancel_at, cancel_at_period_end } = subscription;
  const { plan, over } = effectOf(status);
  const endsAt = cancel_at ?? (cancel_at_period_end ? item.current_period_end : null);
  const firstGrace = plan === "grace" ? new Date(now.getTime() + GRACE_MS) : null;
  return {
    status,
    period_start: dateOf(item.current_period_start),
    period_end: dateOf(item.current_period_end),
    ends_at: endsAt && !over ? dateOf(endsAt) : null,
    grace_until: plan === "pro" || over ? null : (before.grace_until ?? firstGrace),
  };
}

export function givesPro({ status, grace_until }: Standing, now: Date): boolean {
  const plan = status && effectOf(status).plan;
  return plan === "pro" || (plan === "grace" && grace_until !== null && now < grace_until);
}
