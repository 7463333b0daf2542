import { z } from "zod";
import { DEFAULT_CEILING } from "@/lib/prices";
import { BILLING_MODES, billingMode, isLive } from "@/lib/subscription";
import { readAccount } from "../../billing/ledger/accounts";
import { dateOf, MICROS_PER_CENT, openStripe } from "../../billing/stripe/client";
import { customerOf } from "../../billing/stripe/customers";
import { NOTHING } from "../accounts/schemas";
import { defineUseCase } from "../use-case";
import { hidingStripeErrors } from "./dealings";

const billingSchema = z.object({
  mode: z.enum(BILLING_MODES),
  proCeiling: z.number().describe("The ceiling that a subscription has or would have, in micro-dollars."),
  isCustomer: z.boolean(),
  granted: z.boolean().describe("The plan would outlast the subscription."),
  subscription: z
    .object({ status: z.string(), endsAt: z.string().nullable(), graceUntil: z.string().nullable() })
    .nullable()
    .describe("Null when there is none, or it has ended."),
});

export type Billing = z.output<typeof billingSchema>;

export const getBilling = defineUseCase({
  name: "getBilling",
  description: "The workspace's subscription, as Stripe last gave it.",
  effect: "reads",
  access: "owner",
  input: NOTHING,
  output: billingSchema,
  async handler(_input, { runtime: { db, now, settings }, actor: { workspaceId } }) {
    const customer = await customerOf(db, workspaceId);
    const { plan, ceiling } = await readAccount(db, workspaceId, now());
    const { status, ends_at, grace_until, gave_plan } = customer ?? {};
    const times = { endsAt: ends_at?.toISOString() ?? null, graceUntil: grace_until?.toISOString() ?? null };
    return {
      mode: billingMode(settings.stripe),
      proCeiling: ceiling ?? DEFAULT_CEILING,
      isCustomer: Boolean(customer),
      granted: plan === "pro" && !gave_plan,
      subscription: status && isLive(status) ? { status, ...times } : null,
    };
  },
});

const invoiceSchema = z.object({
  number: z.string(),
  at: z.string(),
  micros: z.number(),
  status: z.string(),
  url: z.string().nullable(),
});

export type Invoice = z.output<typeof invoiceSchema>;

export const listInvoices = defineUseCase({
  name: "listInvoices",
  description: "The workspace's latest invoices, from Stripe.",
  effect: "reads",
  access: "owner",
  input: NOTHING,
  output: z.array(invoiceSchema),
  async handler(_input, { runtime, actor }) {
    const customer = await customerOf(runtime.db, actor.workspaceId);
    if (!customer || !runtime.settings.stripe) return [];
    const { invoices } = await openStripe(runtime.settings.stripe);
    const { data } = await hidingStripeErrors(runtime, () =>
      invoices.list({ customer: customer.customer_id, limit: 24 }),
    );
    return data.flatMap(({ number, created, total, status, hosted_invoice_url: url = null }) =>
      number && status && status !== "draft"
        ? { number, at: dateOf(created).toISOString(), micros: total * MICROS_PER_CENT, status, url }
        : [],
    );
  },
});
