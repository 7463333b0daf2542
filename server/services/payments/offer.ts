import type { PaymentRequired } from "@x402/core/types";
import { formatMicros, MICROS_PER_DOLLAR, PLAN_PRICES, PRICES, type WorkKind } from "@/lib/prices";
import type { Runtime } from "../../runtime/runtime";
import type { Declaration } from "../public-api";

export type Seller = Pick<Runtime, "settings" | "x402">;

export function kindOf({ name, price }: Declaration): WorkKind {
  if (price === undefined || price === "monitor")
    throw new Error(`${name} is open to any payer, but has no one price.`);
  return price;
}

/** The ways to have a run that this deployment really offers. */
export function offerOf(useCase: Declaration, { settings: { url, stripe }, x402 }: Seller) {
  const { title, micros } = PRICES[kindOf(useCase)];
  const terms = x402?.termsFor(micros);
  const { free, pro } = PLAN_PRICES;
  return {
    type: "OFFER",
    id: useCase.name,
    title,
    price: { amount: micros / MICROS_PER_DOLLAR, currency: "USD", per: "run" },
    alternatives: [
      terms && {
        id: "x402",
        description: `Pay for this one run with x402 version 2 on ${terms.network}, with no account. Only a run that gives a result is charged.`,
      },
      {
        id: "sign-up",
        description: `A free account has ${formatMicros(free.allowance)} of usage a month. Send its API key as "Authorization: Bearer <key>".`,
        url: `${url}/sign-up`,
      },
      stripe && {
        id: "subscribe",
        description: `Pro is ${formatMicros(pro.fee)} a month with ${formatMicros(pro.allowance)} of usage, then metered up to a ceiling.`,
        url: `${url}/pricing`,
      },
    ].filter((way) => way !== undefined),
  };
}

export const unpaidText = (useCase: Declaration, { settings, x402 }: Seller): string =>
  `This costs ${formatMicros(PRICES[kindOf(useCase)].micros)} a run; ${x402 ? "pay with x402, or " : ""}send an API key from ${settings.url}/dashboard/keys.`;

/** Undefined when x402 is off. */
export function paymentRequiredOf(
  useCase: Declaration,
  { x402 }: Seller,
  resourceUrl: string,
  error: string,
): PaymentRequired | undefined {
  const { title, micros } = PRICES[kindOf(useCase)];
  const resource = { url: resourceUrl, description: title, mimeType: "application/json" };
  return x402 && { x402Version: 2, error, resource, accepts: [x402.termsFor(micros)] };
}
