import { onTestFinished } from "vitest";
import { PLAN_PRICES } from "@/lib/prices";
import { setUpStripe } from "@/server/services/billing/operator";
import { receiveWebhook } from "@/server/services/billing/webhook";
import { signedWebhook, startStripeStandIn } from "../fixtures/stripe/stand-in";
import { testInstance } from "./runtime";
import { spend } from "./spend";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;

/** A server and a stand-in for Stripe that is set up, on one simulated clock. */
export async function stripeInstance(settings = {}, start = Date.now()) {
  const clock = { at: start };
  const now = () => new Date(clock.at);
  const standIn = await startStripeStandIn({ now });
  onTestFinished(standIn.close);
  const instance = await testInstance({ ...standIn.settings, ...settings }, now);
  const { runtime } = instance;
  const { account } = standIn;
  await setUpStripe(runtime);

  /** By default, every event that Stripe has not sent yet. */
  async function deliver(events = account.undelivered.splice(0)) {
    for (const event of events) {
      const { body, headers } = signedWebhook(event, account.now());
      await receiveWebhook(runtime, Buffer.from(body), headers["stripe-signature"]);
    }
  }

  const pay = ({ url }, options?) => account.pay(url.split("/").at(-1), options);

  /** A workspace that has paid for Pro. `spent` uses up its allowance, so that all further usage is metered. */
  async function subscriber({ spent = false } = {}) {
    const owner = await instance.workspace();
    const { customer, subscription } = pay(await owner.call("startUpgrade"));
    await deliver(account.undelivered.splice(0).slice(-1));
    const use = (micros) => spend(runtime.db, owner.workspaceId, micros, now());
    if (spent) await use(PLAN_PRICES.pro.allowance);
    return { ...owner, customer, subscription: account.get("subscription", subscription), use };
  }

  const planOf = async ({ call }) => (await call("getAccount")).workspace.plan;

  return { ...instance, standIn, account, clock, deliver, pay, subscriber, planOf };
}
