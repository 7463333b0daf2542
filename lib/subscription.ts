/** How long Pro outlasts a failed payment. */
export const PAYMENT_GRACE_DAYS = 7;

interface StatusEffect {
  plan: "pro" | "grace" | "free";
  /** It can never bill again, so a new one may be started. */
  over?: true;
  says: string;
}

/** What each of Stripe's subscription statuses means here. */
const STATUSES: Record<string, StatusEffect> = {
  active: { plan: "pro", says: "The subscription is paid up." },
  trialing: { plan: "pro", says: "The subscription is in its trial." },
  past_due: { plan: "grace", says: "The last payment failed." },
  unpaid: { plan: "free", says: "The subscription is unpaid, and Pro returns when its invoice is paid." },
  paused: { plan: "free", says: "The subscription is paused, and Pro returns when it is resumed." },
  incomplete: { plan: "free", says: "The first payment has not gone through yet, and Pro starts when it does." },
  incomplete_expired: { plan: "free", over: true, says: "The first payment never went through." },
  canceled: { plan: "free", over: true, says: "The subscription has ended." },
};

/** A status that Stripe adds later counts as a failed payment, which leaves time to notice it. */
export const effectOf = (status: string): StatusEffect =>
  STATUSES[status] ?? { plan: "grace", says: `Stripe reports the subscription as ${status}.` };

/** `status` is null for a customer who never subscribed. */
export const isLive = (status: string | null | undefined): boolean => Boolean(status && !effectOf(status).over);

/** Whether, and where, this server takes payment. */
export const BILLING_MODES = ["off", "stand-in", "test", "live"] as const;
export type BillingMode = (typeof BILLING_MODES)[number];

export function billingMode(stripe: { secretKey: string; apiUrl: string } | undefined): BillingMode {
  if (!stripe) return "off";
  if (!stripe.secretKey.includes("_test_")) return "live";
  return stripe.apiUrl.startsWith("http:") ? "stand-in" : "test";
}
