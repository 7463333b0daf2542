import { z } from "zod";
import { Problem } from "@/lib/errors";
import { CREDIT_PACKS, DEFAULT_CEILING, formatMicros, PLAN_PRICES } from "@/lib/prices";
import { isLive } from "@/lib/subscription";
import { readAccount } from "../../billing/ledger/accounts";
import { portalId } from "../../billing/stripe/catalogue";
import { checkoutForCredit, checkoutForPro, expireCheckouts } from "../../billing/stripe/checkout";
import { addCustomer, type Customer, type Dealings } from "../../billing/stripe/customers";
import { sendOwed } from "../../billing/stripe/outbox";
import type { Runtime } from "../../runtime/runtime";
import type { Person } from "../access";
import { NOTHING } from "../accounts/schemas";
import { throttle } from "../accounts/throttle";
import { userOf } from "../accounts/users";
import { defineUseCase } from "../use-case";
import { stripeSettings, withCustomer } from "./dealings";
import { syncSubscription, syncWorkspace } from "./sync";

const destination = z.object({ url: z.string().describe("The page at Stripe to send the browser to.") });

const returnUrl = ({ settings }: Runtime) => `${settings.url}/dashboard/billing/return`;

const visitOf = (runtime: Runtime, { customer_id }: Customer) => ({
  customer: customer_id,
  success_url: returnUrl(runtime),
  cancel_url: `${runtime.settings.url}/dashboard/billing`,
});

/** All workspaces share Stripe's rate limit. */
async function admit(runtime: Runtime, { workspaceId }: Person): Promise<void> {
  stripeSettings(runtime);
  await throttle(runtime.db, "stripe", workspaceId, 60);
}

async function sendToStripe(
  { runtime, actor }: { runtime: Runtime; actor: Person },
  pageFor: (dealings: Dealings, customer: Customer) => Promise<string>,
) {
  await admit(runtime, actor);
  const { email } = await userOf(runtime.db, actor);
  const url = await withCustomer(runtime, actor.workspaceId, async (dealings, customer) =>
    pageFor(dealings, customer ?? (await addCustomer(dealings, actor.workspaceId, email))),
  );
  return { url };
}

export const startUpgrade = defineUseCase({
  name: "startUpgrade",
  description: "Start a Stripe Checkout for the Pro plan. Any earlier one can no longer be paid.",
  effect: "writes",
  access: "owner",
  input: NOTHING,
  output: destination,
  handler: (_input, context) =>
    sendToStripe(context, async (dealings, customer) => {
      const { db, stripe, now } = dealings;
      // In this order, an earlier Checkout is either closed or seen as a subscription.
      await expireCheckouts(stripe, customer.customer_id, "subscription");
      if (isLive((await syncSubscription(dealings, customer)).status))
        throw new Problem("conflict", "This workspace already has a subscription; reload the page to manage it.");
      const { plan, ceiling } = await readAccount(db, customer.workspace_id, now());
      if (plan === "pro") throw new Problem("conflict", "The operator has granted this workspace Pro at no charge.");
      const terms = `Includes ${formatMicros(PLAN_PRICES.pro.allowance)} of usage a month. More is billed as it is used, up to your ceiling of ${formatMicros(ceiling ?? DEFAULT_CEILING)} a month.`;
      return checkoutForPro(stripe, visitOf(context.runtime, customer), terms);
    }),
});

export const buyCredits = defineUseCase({
  name: "buyCredits",
  description: "Start a Stripe Checkout for a pack of prepaid credit.",
  effect: "writes",
  access: "owner",
  input: z.object({ micros: z.literal(CREDIT_PACKS).describe("The pack's size, in micro-dollars.") }),
  output: destination,
  handler: ({ micros }, context) =>
    sendToStripe(context, ({ stripe }, customer) =>
      checkoutForCredit(stripe, visitOf(context.runtime, customer), micros),
    ),
});

export const openPortal = defineUseCase({
  name: "openPortal",
  description: "Open Stripe's customer portal, to change the payment method or cancel.",
  effect: "writes",
  access: "owner",
  input: NOTHING,
  output: destination,
  handler: (_input, context) =>
    sendToStripe(context, async (dealings, customer) => {
      const { stripe } = dealings;
      // So that the portal's figures are current. Nothing about usage may keep someone from cancelling.
      await sendOwed(dealings, customer).catch(() => {});
      const { url } = await stripe.billingPortal.sessions.create({
        customer: customer.customer_id,
        configuration: await portalId(stripe),
        return_url: returnUrl(context.runtime),
      });
      return url;
    }),
});

export const refreshBilling = defineUseCase({
  name: "refreshBilling",
  description: "Read the subscription and credits from Stripe now, without waiting for a webhook.",
  effect: "writes",
  access: "owner",
  input: NOTHING,
  output: NOTHING,
  async handler(_input, { runtime, actor }) {
    await admit(runtime, actor);
    await syncWorkspace(runtime, actor.workspaceId);
    return {};
  },
});
