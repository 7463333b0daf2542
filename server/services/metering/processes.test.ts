import { fork } from "node:child_process";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { sql } from "kysely";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { expectBalanced, leaveRoom } from "@/e2e/support/metering";
import { testInstance } from "@/e2e/support/runtime";
import { PRICES } from "@/lib/prices";
import { ROOT } from "@/scripts/root.mjs";
import { tendBudgets } from "./tend";

const PRICE = PRICES.outcome.micros;
// Bundled once, because each process would otherwise compile it again.
const outfile = join(ROOT, `.cache/paying-process-${process.pid}.mjs`);
const entryPoints = [join(ROOT, "e2e/fixtures/paying-process.ts")];
beforeAll(() => build({ entryPoints, outfile, bundle: true, packages: "external", platform: "node", format: "esm" }));
afterAll(() => rm(outfile));

async function stage(fits: number) {
  const { runtime, variables, workspace } = await testInstance();
  const owner = await workspace({ plan: "pro" });
  await leaveRoom(runtime, owner, fits * PRICE);
  await sql`create table results (id text default gen_random_uuid())`.execute(runtime.db);

  async function start() {
    const child = fork(outfile, { env: { ...process.env, ...variables }, execArgv: [] });
    onTestFinished(() => void child.kill("SIGKILL"));
    await once(child, "message");
    const ask = async (order) => {
      child.send({ actor: owner.actor, ...order });
      return (await once(child, "message"))[0];
    };
    return { child, ask };
  }

  /** How many results there are, each with its one entry. */
  async function results() {
    const stored = await runtime.db.selectFrom("results").select("id").execute();
    const entries = await runtime.db.selectFrom("ledger").select("reference").where("kind", "=", "outcome").execute();
    expect(entries.map(({ reference }) => reference).sort()).toEqual(stored.map(({ id }) => id).sort());
    expect((await owner.call("getUsage")).used.meter).toBe(stored.length * PRICE);
    return stored.length;
  }
  return { runtime, start, results };
}

test("200 calls at once from two processes, against a ceiling that fits 50, admit exactly 50", async () => {
  const { runtime, start, results } = await stage(50);
  const processes = await Promise.all([start(), start()]);
  const answers = (await Promise.all(processes.map(({ ask }) => ask({ calls: 100 })))).flat();
  expect(answers.sort()).toEqual([...Array(50).fill("admitted"), ...Array(150).fill("over-budget")]);
  expect([await results(), await expectBalanced(runtime.db)]).toEqual([50, 0]);
});

test("the books balance after kill -9 at each step, and what the dead held comes back", async () => {
  const { runtime, start, results } = await stage(5);
  const steps = { reserved: [0, 1], stored: [0, 2], entered: [0, 3], committed: [1, 3] };
  const [survivor, ...doomed] = await Promise.all([start(), ...Object.keys(steps).map(start)]);
  for (const [index, [stopAt, [kept, held]]] of Object.entries(steps).entries()) {
    const { child, ask } = doomed[index];
    expect(await ask({ calls: 1, stopAt })).toBe(stopAt);
    child.kill("SIGKILL");
    await once(child, "exit");
    expect([stopAt, await results(), await expectBalanced(runtime.db)]).toEqual([stopAt, kept, held * PRICE]);
  }
  const admitted = async () => (await survivor.ask({ calls: 5 })).filter((answer) => answer === "admitted").length;
  expect(await admitted()).toBe(1);
  await sql`update reservations set expires_at = expires_at - interval '15s'`.execute(runtime.db);
  expect([await admitted(), await results(), await expectBalanced(runtime.db)]).toEqual([3, 5, 0]);
  await tendBudgets(runtime);
  expect(await runtime.db.selectFrom("reservations").selectAll().execute()).toEqual([]);
});
