import { Problem } from "@/lib/errors";
import { isStripeError, openStripe, type StripeSettings } from "../../billing/stripe/client";
import { type Customer, customerOf, type Dealings } from "../../billing/stripe/customers";
import { inTurn } from "../../billing/stripe/turn";
import type { Runtime } from "../../runtime/runtime";

export type Biller = Pick<Runtime, "db" | "now" | "settings" | "log">;

export function stripeSettings({ settings }: Pick<Biller, "settings">): StripeSettings {
  if (settings.stripe) return settings.stripe;
  throw new Problem(
    "conflict",
    "This server is not connected to Stripe: nothing is charged, and its operator grants plans.",
  );
}

export async function withCustomer<Result>(
  biller: Biller,
  workspaceId: string,
  work: (dealings: Dealings, customer: Customer | undefined) => Promise<Result>,
): Promise<Result> {
  const stripe = await openStripe(stripeSettings(biller));
  return hidingStripeErrors(biller, () =>
    inTurn(biller.db, workspaceId, async (db) =>
      work({ db, stripe, now: biller.now }, await customerOf(db, workspaceId)),
    ),
  );
}

/** Stripe's own words may name the operator's key or account, so they go to the log alone. */
export async function hidingStripeErrors<Result>({ log }: Biller, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!isStripeError(error)) throw error;
    log.warn({ type: error.type, request: error.requestId, reason: error.message }, "a call to Stripe failed");
    throw new Problem("unavailable", "Stripe did not answer as it should; try again in a minute.", 60);
  }
}
