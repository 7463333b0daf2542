import { expect, it, onTestFinished } from "vitest";
import { startSmtp } from "@/e2e/fixtures/smtp";
import { Refusal } from "@/e2e/fixtures/stripe/account";
import { signedWebhook } from "@/e2e/fixtures/stripe/stand-in";
import { testInstance } from "@/e2e/support/runtime";
import { HOUR, stripeInstance } from "@/e2e/support/stripe";
import { CREDIT_PACKS, DEFAULT_CEILING } from "@/lib/prices";
import { readSettings } from "../../runtime/settings";
import { grantPlan } from "../accounts/operator";
import { tellOfFailedPayment } from "./failed-payment";
import { tendStripe } from "./tend";
import { receiveWebhook } from "./webhook";

it("follows the subscription whatever the order of its events, and pauses monitors without deleting any", async () => {
  const { workspace, account, clock, pay, deliver, planOf } = await stripeInstance();
  const owner = await workspace();
  const checkout = await owner.call("startUpgrade");
  expect(await planOf(owner)).toBe("free");
  pay(checkout);
  const early = account.undelivered.splice(0);
  await Promise.all([deliver(early.toReversed()), deliver(early)]);
  const [subscription] = account.all("subscription");
  const periodEnd = new Date(subscription.items.data[0].current_period_end * 1000).toISOString();
  expect(await owner.call("getUsage")).toMatchObject({
    plan: "pro",
    subscribed: true,
    ceiling: DEFAULT_CEILING,
    periodEnd,
  });
  const monitors = [1, 2, 3, 4].map((n) => ({ name: `m${n}`, url: "http://127.0.0.1:9/", every: "1h" }));
  await owner.call("applyMonitors", { monitors });

  account.cancelAtPeriodEnd(subscription);
  await deliver();
  expect(await owner.call("getBilling")).toMatchObject({ subscription: { endsAt: periodEnd }, granted: false });
  expect(await planOf(owner)).toBe("pro");
  clock.at = Date.parse(periodEnd);
  account.turnPeriod(subscription);
  await deliver([...account.undelivered.splice(0), ...early]);
  expect(await owner.call("getUsage")).toMatchObject({ plan: "free", subscribed: false });
  expect((await owner.call("getDashboard")).counts).toMatchObject({ all: 4, paused: 1 });

  pay(await owner.call("startUpgrade"));
  await owner.call("refreshBilling");
  expect((await owner.call("getDashboard")).counts).toMatchObject({ all: 4, paused: 0 });
});

it("gives every status its effect", async () => {
  const { subscriber, account, deliver, planOf } = await stripeInstance();
  const owner = await subscriber();
  const effects = {
    trialing: "pro",
    past_due: "pro",
    a_new_one: "pro",
    unpaid: "free",
    paused: "free",
    incomplete: "free",
    incomplete_expired: "free",
    canceled: "free",
  };
  for (const [status, plan] of Object.entries(effects))
    for (const step of [
      { status, plan },
      { status: "active", plan: "pro" },
    ]) {
      account.change(owner.subscription, { status: step.status });
      await deliver();
      expect(await planOf(owner), step.status).toBe(step.plan);
    }
});

it("keeps Pro for seven days after a failed payment, however often it fails again, and tells the owner", async () => {
  const smtp = await startSmtp();
  onTestFinished(smtp.close);
  const { runtime, subscriber, account, clock, deliver, planOf } = await stripeInstance({ SMTP_URL: smtp.url });
  const owner = await subscriber();
  account.turnPeriod(owner.subscription, { paid: false });
  const failure = account.undelivered.splice(0);
  await deliver(failure);
  await tellOfFailedPayment(runtime, owner);
  expect(smtp.messages.map(({ subject }) => subject)).toEqual(["A payment for Assay Pro failed"]);
  clock.at += 7 * 24 * HOUR - 1000;
  await deliver(failure);
  expect(await planOf(owner)).toBe("pro");
  clock.at += 1000;
  await tendStripe(runtime);
  expect(await planOf(owner)).toBe("free");
  await expect(owner.call("startUpgrade")).rejects.toThrow("already has a subscription");
  account.change(owner.subscription, { status: "active" });
  await deliver();
  expect(await owner.call("getBilling")).toMatchObject({ subscription: { graceUntil: null } });
  expect(await planOf(owner)).toBe("pro");
});

it("lets only one of two Checkouts be paid, and refunds a second subscription however it came about", async () => {
  const { workspace, account, pay, deliver } = await stripeInstance();
  const owner = await workspace();
  await Promise.all([owner.call("startUpgrade"), owner.call("startUpgrade")]);
  expect(account.all("customer")).toHaveLength(1);
  const [first, second] = account.all("checkout.session");
  expect(() => pay(first)).toThrow("expired");
  pay(second);
  // No webhook has come yet.
  await expect(owner.call("startUpgrade")).rejects.toThrow("already has a subscription");

  account.subscribe(second.customer, second.prices);
  await deliver();
  expect(account.all("subscription").map(({ status }) => status)).toEqual(["active", "canceled"]);
  expect(account.all("refund")).toMatchObject([{ payment_intent: account.all("payment_intent")[1].id, amount: 1500 }]);
});

it("grants credits once, and only when they are paid", async () => {
  const { workspace, account, pay, deliver, planOf } = await stripeInstance();
  const owner = await workspace({ plan: "pro" });
  const [small, large] = CREDIT_PACKS;
  const credits = async () => (await owner.call("getUsage")).credits;
  await expect(owner.call("buyCredits", { micros: 1 })).rejects.toThrow("micros");
  await owner.call("buyCredits", { micros: large });
  const debit = pay(await owner.call("buyCredits", { micros: large }), { delayed: true });
  await deliver();
  expect(await credits()).toBe(0);
  pay(await owner.call("buyCredits", { micros: small }));
  account.clearDebit(debit.id);
  await Promise.all([deliver(account.undelivered), deliver(account.undelivered), owner.call("refreshBilling")]);
  expect(await credits()).toBe(small + large);
  expect((await owner.call("listInvoices")).map(({ micros }) => micros)).toEqual([large, small]);
  expect(await planOf(owner)).toBe("pro");
  await expect(owner.call("startUpgrade")).rejects.toThrow("granted");
});

it("leaves a plan that the operator granted, and does not let them take one that is paid for", async () => {
  const { runtime, subscriber, account, deliver } = await stripeInstance();
  const owner = await subscriber();
  await expect(grantPlan(runtime, owner.email, "free")).rejects.toThrow("pays for Pro");
  await grantPlan(runtime, owner.email, "pro");
  await owner.call("refreshBilling");
  account.end(owner.subscription);
  await deliver();
  expect(await owner.call("getUsage")).toMatchObject({ plan: "pro", subscribed: false, ceiling: null });
});

it("refuses a webhook that is not signed as it came, acknowledges what it does not know, and asks for a retry", async () => {
  const { runtime, workspace, standIn, account, clock, pay, deliver, planOf } = await stripeInstance();
  const owner = await workspace();
  pay(await owner.call("startUpgrade"));
  const [event] = account.undelivered;
  const good = signedWebhook(event, account.now());
  for (const { body, headers } of [
    signedWebhook(event, account.now(), "whsec_other"),
    signedWebhook(event, account.now() - 301),
    { ...good, body: JSON.stringify(event) },
    { ...good, headers: { "stripe-signature": "" } },
  ])
    await expect(receiveWebhook(runtime, Buffer.from(body), headers["stripe-signature"])).rejects.toMatchObject({
      status: 400,
    });
  await deliver([
    { ...event, type: "radar.something_new" },
    { object: "v2.core.event", type: "v1.billing.meter.no_meter_found" },
    { ...event, data: { object: { customer: "cus_of_another_product" } } },
  ]);
  standIn.control.interfere = () => Promise.reject(new Refusal("sk_test_standin is down", undefined, 500));
  await expect(deliver([event])).rejects.toMatchObject({ status: 503, message: expect.not.stringContaining("sk_") });
  expect(await planOf(owner)).toBe("free");

  // Even if Stripe never sends it again.
  standIn.control.interfere = undefined;
  clock.at += 7 * HOUR;
  await tendStripe(runtime);
  expect(await planOf(owner)).toBe("pro");
});

it("says that nothing is charged when Stripe is not configured", async () => {
  const { call } = await (await testInstance()).workspace();
  expect(await call("getBilling")).toMatchObject({
    mode: "off",
    isCustomer: false,
    granted: false,
    subscription: null,
  });
  await expect(call("startUpgrade")).rejects.toThrow("nothing is charged, and its operator grants plans");
});

it.each([
  [{ STRIPE_WEBHOOK_SECRET: "" }, "Set both"],
  [{ STRIPE_SECRET_KEY: "pk_test_a" }, "STRIPE_SECRET_KEY must be a secret"],
  [{ STRIPE_WEBHOOK_SECRET: "a" }, "STRIPE_WEBHOOK_SECRET must be a signing secret"],
  [{ STRIPE_API_URL: "http://localhost.example.com" }, "STRIPE_API_URL must be an https address"],
])("refuses the settings %j", (given, message) => {
  expect(() => readSettings({ STRIPE_SECRET_KEY: "sk_test_a", STRIPE_WEBHOOK_SECRET: "whsec_a", ...given })).toThrow(
    message,
  );
});
