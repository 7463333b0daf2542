import type Stripe from "stripe";
import { Problem } from "@/lib/errors";
import { CREDIT_PACKS, PLAN_PRICES } from "@/lib/prices";
import { everyItem, MICROS_PER_CENT } from "./client";

/** One unit of this meter is a micro-dollar, so the ledger's amounts reach Stripe unrounded. */
export const METER_EVENT = "assay_usage_micros";
export const PRO_PRODUCT = "assay_pro";

const PRODUCTS = { [PRO_PRODUCT]: "Assay Pro", assay_usage: "Assay metered usage", assay_credit: "Assay credit" };
const PORTAL_NAME = "Assay";

// A key names its amount, so Checkout can never sell at a price other than the one that our pages show.
export const PRO_PRICE = `assay_pro_${PLAN_PRICES.pro.fee}`;
export const USAGE_PRICE = "assay_usage_1";
export const creditPrice = (micros: number) => `assay_credit_${micros}`;

async function findMeter(stripe: Stripe) {
  const meters = await everyItem(stripe.billing.meters.list({ status: "active", limit: 100 }));
  return meters.find(({ event_name }) => event_name === METER_EVENT);
}

async function findPrice(stripe: Stripe, key: string) {
  return (await stripe.prices.list({ lookup_keys: [key], active: true })).data[0];
}

async function findPortal(stripe: Stripe) {
  const all = await everyItem(stripe.billingPortal.configurations.list({ active: true, limit: 100 }));
  return all.find(({ name }) => name === PORTAL_NAME);
}

function idOf(found: { id: string } | undefined): string {
  if (found) return found.id;
  throw new Problem(
    "unavailable",
    "Stripe is not set up for these prices; the operator must run `assay admin stripe-setup`.",
  );
}

export const meterId = async (stripe: Stripe) => idOf(await findMeter(stripe));
export const priceId = async (stripe: Stripe, key: string) => idOf(await findPrice(stripe, key));
export const portalId = async (stripe: Stripe) => idOf(await findPortal(stripe));

/** Creates whatever is missing, and gives a line for each thing. */
export async function setUpCatalogue(stripe: Stripe): Promise<string[]> {
  const lines: string[] = [];
  async function ensure(what: string, found: { id: string } | undefined, create: () => Promise<{ id: string }>) {
    const { id } = found ?? (await create());
    lines.push(`${found ? "Found" : "Created"} ${what}: ${id}`);
    return id;
  }

  const meter = await ensure("the meter", await findMeter(stripe), () =>
    stripe.billing.meters.create({
      display_name: "Assay usage in micro-dollars",
      event_name: METER_EVENT,
      default_aggregation: { formula: "sum" },
      customer_mapping: { type: "by_id", event_payload_key: "stripe_customer_id" },
      value_settings: { event_payload_key: "value" },
    }),
  );
  for (const [id, name] of Object.entries(PRODUCTS)) {
    const [found] = (await stripe.products.list({ ids: [id] })).data;
    await ensure(`the product ${name}`, found, () => stripe.products.create({ id, name }));
  }

  const prices: Record<string, Partial<Stripe.PriceCreateParams>> = {
    [PRO_PRICE]: {
      product: PRO_PRODUCT,
      unit_amount: PLAN_PRICES.pro.fee / MICROS_PER_CENT,
      recurring: { interval: "month" },
    },
    [USAGE_PRICE]: {
      product: "assay_usage",
      unit_amount_decimal: stripe.Decimal.from(1 / MICROS_PER_CENT),
      recurring: { interval: "month", usage_type: "metered", meter },
    },
  };
  for (const micros of CREDIT_PACKS)
    prices[creditPrice(micros)] = { product: "assay_credit", unit_amount: micros / MICROS_PER_CENT };
  for (const [lookup_key, price] of Object.entries(prices)) {
    const found = await findPrice(stripe, lookup_key);
    // A price on a meter that was deactivated would bill nothing.
    const usable = found?.recurring?.meter && found.recurring.meter !== meter ? undefined : found;
    await ensure(`the price ${lookup_key}`, usable, () =>
      stripe.prices.create({ ...price, lookup_key, transfer_lookup_key: true, currency: "usd" }),
    );
  }

  await ensure("the customer portal", await findPortal(stripe), () =>
    stripe.billingPortal.configurations.create({
      name: PORTAL_NAME,
      features: {
        customer_update: { enabled: true, allowed_updates: ["name", "email", "address", "tax_id"] },
        invoice_history: { enabled: true },
        payment_method_update: { enabled: true },
        subscription_cancel: { enabled: true, mode: "at_period_end" },
      },
    }),
  );
  return lines;
}
