import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { LOOPBACK, startProviders } from "@/e2e/fixtures/providers";
import { startSmtp } from "@/e2e/fixtures/smtp";
import { expectBalanced, leaveRoom } from "@/e2e/support/metering";
import { monitored } from "@/e2e/support/monitored";
import { hosting, spec, step } from "@/e2e/support/suites";
import { FREE_RUNS_PER_HOUR, PRICES } from "@/lib/prices";
import { grantCredits } from "../../billing/ledger/credits";
import { countFreeRuns } from "../../billing/ledger/free-runs";
import { setPeriod } from "../../billing/ledger/period";
import { Engine } from "../../worker/engine";
import { runSlots } from "../monitor-runs/run-slots";
import { slotAfter } from "../monitor-runs/slots";
import { tendBudgets } from "./tend";

const PRICE = PRICES.request.micros;

test("monitors pause at the ceiling, the owner hears once, and they resume at their own slots", async () => {
  const smtp = await startSmtp();
  onTestFinished(smtp.close);
  const { runtime, db, owner, add, clock, stateOf } = await monitored({ SMTP_URL: smtp.url });
  const ids = [await add(), await add(), await add(), await add()];
  const made = async () => (await runSlots(runtime, ids)).length;
  const heard = async () => {
    await Promise.all([tendBudgets(runtime), tendBudgets(runtime)]);
    return smtp.messages.splice(0).map(({ to, subject }) => [to, subject]);
  };
  const paused = async () =>
    (await owner.call("listMonitors", { status: "paused" })).items.map((each) => each.pausedBy);
  await leaveRoom(runtime, owner, 10 * PRICE);

  expect([await made(), await heard()]).toEqual([4, []]);
  expect([await made(), await heard()]).toEqual([4, [[owner.email, "[Assay] The budget is nearly used up"]]]);
  expect([await made(), await made(), await paused()]).toEqual([2, 0, Array(4).fill("budget")]);
  smtp.refusal.code = 451;
  expect(await heard()).toEqual([]);
  smtp.refusal.code = undefined;
  expect(await heard()).toEqual([[owner.email, "[Assay] Monitors and paid work have stopped"]]);
  expect([await made(), await heard()]).toEqual([0, []]);

  const { rows, counts } = await owner.call("getDashboard");
  expect([rows[0].state, counts.paused, counts.down, counts.incident]).toEqual(["over-budget", 4, 0, 0]);
  await expect(owner.call("runMonitor", { monitorId: ids[0] })).rejects.toMatchObject({ code: "over-budget" });
  const { byMonitor, used, state } = await owner.call("getUsage");
  expect([byMonitor.map(({ runs }) => runs), used.meter, state]).toEqual([[3, 3, 2, 2], 10 * PRICE, "stopped"]);
  const entries = await db.selectFrom("ledger").select("runs").where("kind", "=", "request").orderBy("id").execute();
  expect(entries.map(({ runs }) => runs)).toEqual([4, 4, 2]);

  await owner.call("setCeiling", { ceiling: 14 * PRICE });
  expect([await paused(), await made(), await made()]).toEqual([[], 4, 0]);
  await db.transaction().execute((held) => grantCredits(held, owner.workspaceId, 4 * PRICE, "pack", runtime.now()));
  expect([await paused(), await made(), await made()]).toEqual([[], 4, 0]);

  // A refused slot is passed over, not owed.
  await sql`update monitor_state set next_at = now()`.execute(db);
  const refusedAt = runtime.now();
  const engine = new Engine(runtime);
  await engine.startDue();
  await engine.stop(5000);
  for (const id of ids) expect(+(await stateOf(id)).next_at).toBeGreaterThanOrEqual(+slotAfter(id, 3600, refusedAt));
  clock.aheadMs = 32 * 86_400_000;
  await tendBudgets(runtime);
  expect([await paused(), await made(), await expectBalanced(db)]).toEqual([[], 4, 0]);
});

test("a run that is down is charged, one on request counts for its key, and a maximum price is kept", async () => {
  const { runtime, db, owner, add, api, callAs } = await monitored();
  const monitorId = await add();
  const { id: keyId } = await owner.call("createKey", { name: "agent", scope: "full" });
  const run = (maxChargeUsd) =>
    callAs({ via: "key", workspaceId: owner.workspaceId, keyId, scope: "full" }, "runMonitor", {
      monitorId,
      maxChargeUsd,
    });
  await expect(run(0.000019)).rejects.toMatchObject({ code: "over-max-charge" });
  await expect(run("cheap")).rejects.toThrow("maxChargeUsd");
  api.status = 500;
  const { receiptId } = await run(0.00002);
  await runSlots(runtime, [monitorId]);
  expect(await db.selectFrom("ledger").select(["allowance", "key_id", "reference"]).orderBy("id").execute()).toEqual([
    { allowance: PRICE, key_id: keyId, reference: receiptId },
    { allowance: PRICE, key_id: null, reference: null },
  ]);
  const { forecast, periodEnd, byMonitor } = await owner.call("getUsage");
  expect(byMonitor).toEqual([{ monitorId, name: "m0", runs: 2, micros: 2 * PRICE }]);
  expect(forecast.total / PRICE).toBeCloseTo(2 + (Date.parse(periodEnd) - Date.now()) / 3_600_000, 0);
});

test("runs that Assay could not make are free, and past their cap are slowed but not stopped", async () => {
  const { runtime, db, owner, add, clock } = await monitored();
  clock.aheadMs = 3_600_000 - (Date.now() % 3_600_000);
  const [broken, sound] = [await add(), await add()];
  await db.updateTable("monitors").set({ input: "{" }).where("id", "=", broken).execute();
  const statuses = async () => (await runSlots(runtime, [broken, sound])).map(({ reading }) => reading.status).sort();
  await countFreeRuns(db, Array(FREE_RUNS_PER_HOUR.monitors - 2).fill(`monitors ${owner.workspaceId}`), runtime.now());
  const both = ["inconclusive", "up"];
  // Pro that nobody pays for has no cap.
  expect([await statuses(), await statuses(), await statuses()]).toEqual([both, both, both]);
  const period = { start: new Date(0), end: new Date(Date.now() + 86_400_000) };
  await db.transaction().execute((held) => setPeriod(held, owner.workspaceId, period, runtime.now()));
  expect(await statuses()).toEqual(["up"]);
  clock.aheadMs += 301_000;
  expect(await statuses()).toEqual(both);
  expect([(await owner.call("getUsage")).used.total, await expectBalanced(db)]).toEqual([5 * PRICE, 0]);
});

test("an outcome is charged only when it is VERIFIED, on request and as a monitor", async () => {
  const { providers, close } = await startProviders(["5", "5", "6"]);
  onTestFinished(close);
  const { runtime, owner, add } = await monitored({ ASSAY_ALLOW_HOSTS: LOOPBACK });
  const usedAfter = async (outcome) => {
    const { verdict } = await owner.call("resolveVerifiedOutcome", { ...outcome, maxChargeUsd: 1 });
    const [{ reading }] = await runSlots(runtime, [await add("", { url: undefined, outcome })]);
    return [verdict, reading.status, (await owner.call("getUsage")).used.total];
  };
  expect(await usedAfter({ providers: providers.slice(1) })).toEqual(["UNVERIFIED", "down", 0]);
  expect(await usedAfter({ providers: providers.slice(0, 2) })).toEqual(["VERIFIED", "up", 2 * PRICES.outcome.micros]);
});

test("a suite is free only when no step could be judged, on request and as a monitor", async () => {
  const { call, verify, api, runtime } = await hosting();
  const unsendable = step("unsendable", "/", { headers: { "x-long": "x".repeat(33_000) } });
  const usedAfter = async (steps) => {
    const { verdict } = await verify(steps);
    const { digest: suite } = await call("createSuite", { specText: spec(steps) });
    const { id } = await call("createMonitor", { name: suite.slice(0, 8), suite, target: api.url, every: "1h" });
    const [{ reading }] = await runSlots(runtime, [id]);
    return [verdict, reading.status, (await call("getUsage")).used.total];
  };
  expect(await usedAfter([unsendable])).toEqual(["indeterminate", "inconclusive", 0]);
  expect(await usedAfter([step("sound", "/"), unsendable])).toEqual([
    "indeterminate",
    "inconclusive",
    2 * PRICES.suite.micros,
  ]);
});
