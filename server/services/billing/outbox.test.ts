import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { sql } from "kysely";
import Stripe from "stripe";
import { expect, it, onTestFinished } from "vitest";
import { Refusal } from "@/e2e/fixtures/stripe/account";
import { runCli } from "@/e2e/support/cli";
import { HOUR, MINUTE, stripeInstance } from "@/e2e/support/stripe";
import { ROOT } from "@/scripts/root.mjs";
import { customerOf } from "../../billing/stripe/customers";
import { sendOwed } from "../../billing/stripe/outbox";
import { reconcile } from "./operator";
import { tendStripe } from "./tend";

const SEND = "POST /v1/billing/meter_events";
const DOLLAR = 1_000_000;

/** A subscriber all of whose further usage is metered. */
async function metered(start?: number) {
  const instance = await stripeInstance({}, start);
  const { runtime, standIn, account, clock } = instance;
  const owner = await instance.subscriber({ spent: true });
  const onSend = (at, act) => {
    standIn.control.interfere = (call, moment) => call === SEND && moment === at && act();
  };
  return {
    ...instance,
    owner,
    onSend,
    failSends: (at) => onSend(at, () => Promise.reject(new Refusal("Down.", undefined, 500))),
    sends: () => standIn.calls.filter((call) => call === SEND).length,
    told: () => account.usage(owner.customer),
    states: async () =>
      (await runtime.db.selectFrom("stripe_batches").select("state").orderBy("at").execute()).map(({ state }) => state),
    differences: async () => (await reconcile(runtime, 62)).found,
    tendAfter(ms) {
      clock.at += ms;
      return tendStripe(runtime);
    },
  };
}

it("sends only metered usage, in batches, one call at a time", async () => {
  const { runtime, owner, pay, deliver, tendAfter, told, sends, differences } = await metered();
  pay(await owner.call("buyCredits", { micros: 10 * DOLLAR }));
  await deliver();
  await owner.use(11 * DOLLAR);
  await owner.use(500);
  await tendAfter(MINUTE);
  expect([sends(), await differences()]).toEqual([0, []]);
  await Promise.all([tendAfter(10 * MINUTE), tendStripe(runtime), owner.call("refreshBilling")]);
  expect([sends(), told(), await differences()]).toEqual([1, DOLLAR + 500, []]);
});

it("tells Stripe once when it fails or times out, before or after it has taken a batch", async () => {
  const { runtime, standIn, owner, onSend, failSends, tendAfter, told, states, differences } = await metered();
  const impatient = new Stripe(standIn.settings.STRIPE_SECRET_KEY, {
    host: "127.0.0.1",
    port: new URL(standIn.url).port,
    protocol: "http",
    timeout: 100,
    maxNetworkRetries: 0,
    telemetry: false,
  });
  let owed = 0;
  for (const moment of ["before", "after"]) {
    await owner.use(DOLLAR);
    failSends(moment);
    await tendAfter(10 * MINUTE);
    expect((await states()).at(-1)).toBe("waiting");
    onSend("never", undefined);
    await tendAfter(MINUTE);

    await owner.use(2 * DOLLAR);
    let answer: () => void;
    onSend(
      moment,
      () =>
        new Promise((resolve) => {
          answer = resolve;
        }),
    );
    const customer = await customerOf(runtime.db, owner.workspaceId);
    await expect(sendOwed({ ...runtime, stripe: impatient }, customer)).rejects.toThrow("timeout");
    onSend("never", undefined);
    await expect.poll(() => answer).toBeDefined();
    answer();
    await tendAfter(MINUTE);
    owed += 3 * DOLLAR;
    expect([told(), await differences()]).toEqual([owed, []]);
  }
  expect(await states()).toEqual(Array(4).fill("delivered"));
});

it.each([
  ["after", "delivered", 7 * DOLLAR, []],
  [
    "before",
    "written off",
    5 * DOLLAR,
    [expect.stringContaining("$7.00 in the ledger and $5.00 at Stripe; $2.00 is written off")],
  ],
])("never resends after 23 hours a batch that failed %s Stripe took it", async (moment, state, total, found) => {
  const { owner, failSends, tendAfter, told, sends, states, differences } = await metered();
  // In the same minute as the batch in doubt, and larger.
  await owner.use(4 * DOLLAR);
  await owner.call("refreshBilling");
  await owner.use(2 * DOLLAR);
  failSends(moment);
  await tendAfter(10 * MINUTE);
  await owner.use(DOLLAR);
  failSends("never");
  await tendAfter(23 * HOUR);
  await tendAfter(2 * HOUR);
  expect((await states()).sort()).toEqual(["delivered", "delivered", state]);
  expect([sends(), told(), await differences()]).toEqual([3, total, found]);
});

it("bills usage in its own period, and sends the last of it before a cancellation takes effect", async () => {
  const { account, owner, clock, deliver, failSends, tendAfter, planOf } = await metered();
  const periodEnd = () => owner.subscription.items.data[0].current_period_end * 1000;
  clock.at = periodEnd() - 1;
  await owner.use(DOLLAR);
  clock.at += 1;
  await owner.use(14 * DOLLAR);
  failSends("before");
  await tendAfter(MINUTE);
  failSends("never");
  await tendAfter(MINUTE);
  account.turnPeriod(owner.subscription);
  account.cancelAtPeriodEnd(owner.subscription);
  await deliver();
  expect((await owner.call("getUsage")).used.meter).toBe(2 * DOLLAR);

  clock.at = periodEnd() - 2 * MINUTE;
  await owner.call("refreshBilling");
  await owner.use(DOLLAR);
  await tendAfter(MINUTE);
  clock.at += MINUTE;
  account.turnPeriod(owner.subscription);
  expect(account.all("invoice").map(({ total }) => total)).toEqual([1500, 1500 + 100, 300]);
  // With no webhook.
  await tendAfter(MINUTE);
  expect(await planOf(owner)).toBe("free");
});

it("invoices what is owed before an account is deleted, and deletes nothing while Stripe is away", async () => {
  const { runtime, account, owner, failSends, pay, deliver } = await metered();
  const unpaid = await owner.call("buyCredits", { micros: 10 * DOLLAR });
  await owner.use(3 * DOLLAR);
  failSends("before");
  await expect(owner.call("deleteAccount", owner)).rejects.toThrow("Stripe did not answer");
  expect(owner.subscription.status).toBe("active");
  failSends("never");
  await owner.call("deleteAccount", owner);
  expect([owner.subscription.status, account.all("invoice").at(-1).total]).toEqual(["canceled", 300]);
  expect(() => pay(unpaid)).toThrow("expired");
  await deliver();
  expect(await runtime.db.selectFrom("workspaces").selectAll().execute()).toEqual([]);
});

it("tells Stripe what the ledger holds after kill -9 at each step", { timeout: 90_000 }, async () => {
  const { runtime, variables, owner, clock, onSend, tendAfter, told, differences } = await metered();
  const { db } = runtime;
  const outfile = join(ROOT, "node_modules", ".cache", `outbox-${process.pid}.mjs`);
  const entryPoints = [join(ROOT, "e2e/fixtures/stripe/outbox-process.ts")];
  const banner = { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' };
  await build({
    entryPoints,
    outfile,
    bundle: true,
    platform: "node",
    format: "esm",
    mainFields: ["module", "main"],
    external: ["pg", "pino"],
    banner,
  });
  onTestFinished(() => rmSync(outfile));

  /** Has the database hold the process within a statement, kills it there, and undoes the statement. */
  const within = (event, table) => async (start) => {
    await sql
      .raw(`
      create or replace function hold() returns trigger language plpgsql as $$ begin perform pg_sleep(60); return new; end $$;
      create trigger hold before ${event} on ${table} for each row execute function hold()`)
      .execute(db);
    const child = start();
    const held = sql`from pg_stat_activity where datname = current_database() and wait_event = 'PgSleep'`;
    await expect.poll(async () => (await sql`select ${held}`.execute(db)).rows.length, { timeout: 20_000 }).toBe(1);
    child.kill("SIGKILL");
    await sql`select pg_terminate_backend(pid) ${held}`.execute(db);
    await sql.raw(`drop trigger hold on ${table}`).execute(db);
  };
  const atStripe = (moment) => (start) => {
    const child = start();
    onSend(moment, () => child.kill("SIGKILL") && Promise.reject(new Refusal("The connection was lost.")));
  };
  const steps = {
    "between a batch and its cursor": within("update", "stripe_customers"),
    "before the sending is noted": within("update of first_sent_at", "stripe_batches"),
    "before Stripe takes it": atStripe("before"),
    "before Stripe's answer": atStripe("after"),
    "before the answer is noted": within("update of state", "stripe_batches"),
  };

  let owed = 0;
  for (const [step, kill] of Object.entries(steps)) {
    await owner.use(DOLLAR);
    owed += DOLLAR;
    clock.at += 10 * MINUTE;
    let exited: Promise<unknown[]>;
    await kill(() => {
      const child = spawn(process.execPath, [outfile, String(clock.at)], { env: variables, stdio: "inherit" });
      exited = once(child, "exit");
      return child;
    });
    expect(await exited, step).toEqual([null, "SIGKILL"]);
    onSend("never", undefined);
    await tendAfter(MINUTE);
    expect([told(), await differences()], step).toEqual([owed, []]);
  }
});

it("has commands that set Stripe up only once, and that exit with 1 on a difference", async () => {
  const { variables: env, account, owner, pay, tendAfter } = await metered(Date.now() - HOUR);
  const made = account.objects.length;
  const again = await runCli(["admin", "stripe-setup"], { env });
  expect([again.code, again.stdout.match(/^Found /gm).length, account.objects.length]).toEqual([0, 10, made]);
  await owner.use(DOLLAR);
  await tendAfter(10 * MINUTE);
  expect(await runCli(["admin", "reconcile"], { env })).toMatchObject({
    code: 0,
    stdout: "The ledger and Stripe agree about 1 customer.\n",
  });

  pay(await owner.call("buyCredits", { micros: 10 * DOLLAR }));
  account.end(owner.subscription);
  account.all("billing.meter_event")[0].payload.value = "1000001";
  const { code, stdout } = await runCli(["admin", "reconcile"], { env });
  expect([code, stdout.match(/(?<=: ).*/g)]).toEqual([
    1,
    [
      "usage is $1.00 in the ledger and $1.000001 at Stripe.",
      "credits are $0.00 in the ledger and $10.00 at Stripe.",
      "the subscription is active here and none at Stripe.",
    ],
  ]);
});
