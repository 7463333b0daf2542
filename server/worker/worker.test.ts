import { spawn } from "node:child_process";
import { once } from "node:events";
import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { cliPath, runCli } from "@/e2e/support/cli";
import { monitored } from "@/e2e/support/monitored";
import { slotAfter } from "../services/monitor-runs/slots";

const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 50 });

async function startWorkerProcess(variables) {
  const child = spawn(process.execPath, [cliPath(), "worker"], {
    env: { ...process.env, ...variables },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const end = async (signal) => {
    child.kill(signal);
    return (await exited)[0];
  };
  onTestFinished(() => end("SIGKILL"));
  await once(child.stdout, "data");
  return end;
}

const allRuns = (db) => db.selectFrom("monitor_runs").selectAll().execute();

test("two workers make each run once, beside hanging ones and through a loss of their connections", async () => {
  const { variables, owner, api, db } = await monitored();
  const workers = await Promise.all([startWorkerProcess(variables), startWorkerProcess(variables)]);
  const paths = Array.from({ length: 60 }, (_, index) => (index < 12 ? `/hang${index}` : `/${index}`));
  const monitors = paths.map((path) => ({ name: path, url: api.url + path, every: "24h", timeoutSeconds: 25 }));
  await owner.call("applyMonitors", { monitors });
  await db
    .updateTable("monitor_state")
    .set({ next_at: new Date() })
    .where("claim", "is", null)
    .where("last_at", "is", null)
    .execute();
  await eventually(async () => expect(await allRuns(db)).toHaveLength(48));

  await sql`
    select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()
  `.execute(db);
  api.release();
  await eventually(async () => expect(await allRuns(db)).toHaveLength(60));
  await owner.call("createMonitor", { name: "later", url: `${api.url}/later`, every: "24h" });
  await eventually(async () => expect(await allRuns(db)).toHaveLength(61));
  expect(api.requests.toSorted()).toEqual([...paths, "/later"].map((path) => `GET ${path}`).sort());
  expect(await Promise.all(workers.map((end) => end("SIGTERM")))).toEqual([0, 0]);

  const stranger = await runCli(["worker"], { env: { ...variables, ASSAY_SECRET: "another".repeat(5) } });
  expect(stranger).toMatchObject({ code: 2, stderr: expect.stringContaining("ASSAY_SECRET differs") });
});

test("after kill -9 a read is made again, a write is not, and each slot has one run", async () => {
  const { variables, add, api, db, runsOf } = await monitored();
  const end = await startWorkerProcess(variables);
  const [read, write] = [await add("/hang"), await add("/hang", { method: "POST" })];
  await eventually(() => expect(api.requests).toHaveLength(2));
  await end("SIGKILL");
  api.release();
  // As if the lease had run out.
  await db.updateTable("monitor_state").set({ claimed_until: sql`now()` }).execute();

  await startWorkerProcess(variables);
  await eventually(async () => expect(await allRuns(db)).toHaveLength(2));
  expect(await runsOf(read)).toMatchObject([{ status: "up" }]);
  expect(await runsOf(write)).toMatchObject([
    { status: "inconclusive", detail: expect.stringContaining("interrupted") },
  ]);
  expect(api.requests.toSorted()).toEqual(["GET /hang", "GET /hang", "POST /hang"]);
});

test("slots missed while nothing ran are passed over, but a first run is still made", async () => {
  const { variables, add, owner, api, db, stateOf } = await monitored();
  const monitorId = await add("/old", { every: "24h" });
  await owner.call("runMonitor", { monitorId });
  await add("/new", { every: "24h" });
  await db.updateTable("monitor_state").set({ next_at: sql`now() - interval '3 days'` }).execute();

  await startWorkerProcess(variables);
  await eventually(async () => expect(await allRuns(db)).toHaveLength(2));
  expect(api.requests).toEqual(["GET /old", "GET /new"]);
  expect((await stateOf(monitorId)).next_at).toEqual(slotAfter(monitorId, 86_400, new Date()));
});
