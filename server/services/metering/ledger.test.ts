import { sql } from "kysely";
import { expect, test } from "vitest";
import { expectBalanced, leaveRoom, spend } from "@/e2e/support/metering";
import { testInstance } from "@/e2e/support/runtime";
import { Problem } from "@/lib/errors";
import { FREE_RUNS_PER_HOUR } from "@/lib/prices";
import { grantCredits } from "../../billing/ledger/credits";
import { countFreeRuns } from "../../billing/ledger/free-runs";
import { meteredSince } from "../../billing/ledger/metered";
import { setPeriod } from "../../billing/ledger/period";
import { setPlan } from "../accounts/set-plan";
import { sweep } from "../sweep";
import { paidWork } from "./paid-work";

async function stage(plan) {
  const clock = { now: new Date("2031-01-31T12:00:00Z") };
  const instance = await testInstance({}, () => clock.now);
  const { runtime } = instance;
  const { db } = runtime;
  const owner = await instance.workspace({ plan });
  const id = owner.workspaceId;
  const within = (work) => db.transaction().execute(work);
  return {
    ...{ instance, runtime, db, owner, id },
    goTo: (time) => Object.assign(clock, { now: new Date(time) }),
    usage: () => owner.call("getUsage"),
    use: (dollars) => spend(runtime, id, dollars * 1e6),
    grant: (micros, reference) => within((held) => grantCredits(held, id, micros, reference, clock.now)),
    subscribe: (start, end) =>
      within((held) => setPeriod(held, id, start && { start: new Date(start), end: new Date(end) }, clock.now)),
    run: ({ actor = owner.actor, isCharged = true, during = () => {} } = {}) =>
      paidWork({ runtime, caller: { address: "", actor } }, "outcome", async (settle) => {
        await during();
        await within((held) => settle(held, { receiptId: "r", isCharged }));
      }),
  };
}

const refusal = (message) => ({ code: "over-budget", message: expect.stringMatching(message) });

test("usage draws on the allowance, then credits, then the meter, and only a subscription's meter is owed", async () => {
  const { db, id, usage, use, grant, subscribe, goTo, run, runtime } = await stage("pro");
  await use(13);
  expect(await usage()).toMatchObject({ ceiling: null, remaining: null, state: "ok", used: { meter: 1e6 } });
  expect(await meteredSince(db, id, "0")).toBeUndefined();

  goTo("2031-01-31T13:00Z");
  await subscribe("2031-01-31T13:00Z", "2031-02-28T13:00Z");
  await Promise.all([grant(2e6, "pack"), grant(2e6, "pack")]);
  await use(11);
  await use(4);
  await subscribe("2031-01-31T13:00Z", "2031-02-28T13:00Z");
  expect(await usage()).toMatchObject({
    used: { allowance: 12e6, credits: 2e6, meter: 1e6, total: 15e6 },
    ...{ credits: 0, ceiling: 25e6, remaining: 24e6 },
    byDay: [{ day: "2031-01-31", runs: 30_000, micros: 15e6 }],
  });
  const first = await meteredSince(db, id, "0");
  expect([first.micros, await meteredSince(db, id, first.throughId)]).toEqual([1e6, undefined]);
  await run();

  // The month turns before word of it comes, and old word comes last.
  goTo("2031-02-28T13:05Z");
  await use(13);
  await subscribe("2031-02-28T13:00Z", "2031-03-31T13:00Z");
  await subscribe("2031-01-31T13:00Z", "2031-02-28T13:00Z");
  expect(await usage()).toMatchObject({ periodEnd: "2031-03-31T13:00:00.000Z", byKind: [{ micros: 13e6 }] });
  expect((await meteredSince(db, id, first.throughId, new Date("2031-02-28T13:00Z"))).micros).toBe(200);
  await expectBalanced(db);

  // Neither a lapse in the subscription nor the workspace's deletion forgives anything.
  await subscribe(null);
  await subscribe("2031-02-28T13:00Z", "2031-03-31T13:00Z");
  expect((await usage()).used.meter).toBe(1e6);
  await db.deleteFrom("workspaces").execute();
  await sweep(runtime);
  expect((await meteredSince(db, id, "0")).micros).toBe(2_000_200);
  await expect(db.deleteFrom("ledger").execute()).rejects.toThrow("append-only");
});

test("Free stops at its allowance, and a downgrade starts a new one; the ledger cannot be changed", async () => {
  const { db, id, runtime, owner, usage, use, grant, run, goTo } = await stage("pro");
  await use(12);
  goTo("2031-01-31T13:00Z");
  await setPlan(runtime, id, "free");
  await owner.call("setCeiling", { ceiling: 50e6 });
  await use(4.5);
  expect((await usage()).state).toBe("ok");
  await use(0.5);
  expect(await usage()).toMatchObject({ state: "warning", notice: expect.stringContaining("$1.00 left") });
  await use(1);
  await expect(run()).rejects.toMatchObject(refusal(/Free plan's allowance of \$6.00.*2031-02-01 00:00 UTC.*billing/));
  await grant(200, "gift");
  await run();
  await expect(run()).rejects.toMatchObject(refusal(/and its credits/));
  goTo("2031-02-01T00:00Z");
  await run();
  expect(await usage()).toMatchObject({ state: "ok", used: { total: 200 } });
  await expectBalanced(db);

  for (const change of ["update ledger set meter = 0", "delete from ledger", "truncate ledger"])
    await expect(sql.raw(change).execute(db)).rejects.toThrow("append-only");
  await db.deleteFrom("workspaces").execute();
  await sweep(runtime);
  expect(await db.selectFrom("ledger").selectAll().execute()).toEqual([]);
});

test("a key has its own ceiling, and a limit that is lowered during a run still holds", async () => {
  const { db, id, runtime, owner, usage, run } = await stage("pro");
  const { id: keyId } = await owner.call("createKey", { name: "agent", scope: "full" });
  const actor = { via: "key", workspaceId: id, keyId, scope: "full" };
  await owner.call("setKeyCeiling", { keyId, ceiling: 700 });
  const answers = await Promise.allSettled([1, 2, 3, 4, 5, 6].map(() => run({ actor })));
  expect(answers.filter(({ status }) => status === "fulfilled")).toHaveLength(3);
  await expect(run({ actor })).rejects.toMatchObject(refusal(/API key has reached its ceiling of \$0.0007; raise/));
  expect(await owner.call("listKeys")).toMatchObject([{ ceiling: 700, spent: 600 }]);
  expect((await usage()).state).toBe("ok");

  await leaveRoom(runtime, owner, 800);
  await run({ during: () => owner.call("setCeiling", { ceiling: 650 }) });
  expect([(await usage()).used.meter, await expectBalanced(db)]).toEqual([650, 0]);
});

test("failures and runs with no result cost nothing, and are capped by the hour", async () => {
  const { db, id, runtime, usage, run, goTo, subscribe } = await stage("free");
  await countFreeRuns(db, Array(FREE_RUNS_PER_HOUR.workspace - 2).fill(`workspace ${id}`), runtime.now());
  const failing = (error) => expect(run({ during: () => Promise.reject(error) })).rejects.toBe(error);
  await failing(new Problem("bad-input", "The caller's own mistake is no run."));
  await failing(new Error("A bug."));
  await run({ isCharged: false });
  expect([(await usage()).used.total, await expectBalanced(db)]).toEqual([0, 0]);
  await expect(run()).rejects.toMatchObject({ code: "rate-limited", retryAfterSeconds: 3600 });
  // Pro that nobody pays for has no cap.
  await setPlan(runtime, id, "pro");
  await run({ isCharged: false });
  await subscribe("2031-01-31T12:00Z", "2031-02-28T12:00Z");
  await expect(run()).rejects.toMatchObject({ code: "rate-limited" });
  goTo("2031-01-31T13:00Z");
  await run();
});
