import type Stripe from "stripe";
import { creditPrice, PRO_PRICE, priceId, USAGE_PRICE } from "./catalogue";
import { everyItem } from "./client";

export interface Visit {
  customer: string;
  success_url: string;
  cancel_url: string;
}

async function startCheckout(stripe: Stripe, params: Stripe.Checkout.SessionCreateParams): Promise<string> {
  const { url } = await stripe.checkout.sessions.create(params);
  if (!url) throw new Error("Stripe gave a hosted Checkout session no address.");
  return url;
}

export const checkoutForPro = async (stripe: Stripe, visit: Visit, terms: string): Promise<string> =>
  startCheckout(stripe, {
    ...visit,
    mode: "subscription",
    line_items: [
      { price: await priceId(stripe, PRO_PRICE), quantity: 1 },
      { price: await priceId(stripe, USAGE_PRICE) },
    ],
    custom_text: { submit: { message: terms } },
  });

export const checkoutForCredit = async (stripe: Stripe, visit: Visit, micros: number): Promise<string> =>
  startCheckout(stripe, {
    ...visit,
    mode: "payment",
    line_items: [{ price: await priceId(stripe, creditPrice(micros)), quantity: 1 }],
    invoice_creation: { enabled: true },
    metadata: { assay_credit_micros: micros },
  });

const sessionsOf = (stripe: Stripe, customer: string, status: "open" | "complete") =>
  everyItem(stripe.checkout.sessions.list({ customer, status, limit: 100 }));

/** A page that is still open in some tab can no longer be paid. Rejects if one was paid at that very moment. */
export async function expireCheckouts(stripe: Stripe, customer: string, only?: "subscription"): Promise<void> {
  for (const { id, mode } of await sessionsOf(stripe, customer, "open"))
    if (!only || mode === only) await stripe.checkout.sessions.expire(id);
}

/** A bank debit completes its session days before it is paid, and may never be. */
export async function paidCredits(stripe: Stripe, customer: string): Promise<{ reference: string; micros: number }[]> {
  return (await sessionsOf(stripe, customer, "complete")).flatMap(({ id, payment_status, metadata }) =>
    payment_status === "paid" && metadata?.assay_credit_micros
      ? { reference: id, micros: Number(metadata.assay_credit_micros) }
      : [],
  );
}
