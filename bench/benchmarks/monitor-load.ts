import { type ChildProcess, execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import type { Database } from "@/db/client";
import { startServer } from "@/e2e/support/server";
import { removeDataDir, temporaryDataDir } from "@/e2e/support/temporary-folder";
import { ensureBuilt } from "@/scripts/build-steps.mjs";
import { COMMAND, ROOT } from "@/scripts/root.mjs";
import { type Runtime, startRuntime } from "@/server/runtime/runtime";
import { readSettings } from "@/server/runtime/settings";
import { slotAfter } from "@/server/services/monitor-runs/slots";
import { batches } from "@/server/services/receipts/bodies";
import type { Benchmark, Report } from "../benchmark";
import { meteringCost } from "../metering-cost";
import { childrenOf, cpuSeconds, megabytes } from "../process-usage";

const MONITORS = 20_000;
const EVERY_SECONDS = 60;
/** A hanging target's timeout, and time to record it. */
const SETTLE_MS = 14_000;
/** A worker claims what is due four times a second. */
const CLAIMED_AT_ONCE = Math.floor(MONITORS / EVERY_SECONDS / 4);
const MANY_WORKSPACES = 1000;
/** Uptime Kuma 2.5.3 on 2 cores, at 10,000 checks a minute and with no receipts. */
const KUMA = { cpuSeconds: 3.3, megabytes: 991 };

interface Rig {
  db: Database;
  hosts: ChildProcess;
  pids: { assay: number; postgres: number };
}

async function createMonitors(url: string, variables: Record<string, string>, origins: string[]): Promise<void> {
  const env = { ...process.env, DATABASE_URL: "", ...variables };
  const admin = (...args: string[]) => execFileSync(process.execPath, [COMMAND, "admin", ...args], { env });
  const key = admin("key", "bench@example.com").toString().trim();
  admin("plan", "bench@example.com", "pro");
  // Ten neighbours share a host, so that every host has some that hang.
  const all = Array.from({ length: MONITORS }, (_, index) => ({
    name: String(index),
    url: `${origins[Math.floor(index / 10) % origins.length]}/${index}`,
    every: `${EVERY_SECONDS}s`,
  }));
  for (const monitors of batches(all, 10_000)) {
    const response = await fetch(`${url}/api/v1/monitors/apply`, {
      method: "POST",
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
      body: JSON.stringify({ monitors }),
    });
    if (!response.ok) throw new Error(`The monitors were refused: ${await response.text()}`);
  }
}

/** Every table and index, the job queue's too. */
async function stored(db: Database) {
  const { rows } = await sql<{ bytes: number; runs: number }>`
    select sum(pg_total_relation_size(relid))::float8 as bytes, (select count(*)::int from monitor_runs) as runs
    from pg_stat_user_tables
  `.execute(db);
  return rows[0];
}

async function arrivalsSince(hosts: ChildProcess, hang: boolean): Promise<[number, number][]> {
  hosts.send(hang);
  return (await once(hosts, "message"))[0];
}

/** One interval, in which each monitor has one slot. Lateness is from the slot to the request's arrival. */
async function measure({ db, hosts, pids }: Rig, hang: boolean) {
  await arrivalsSince(hosts, hang);
  if (hang) await sleep(SETTLE_MS);
  const cpu = () => ({ assay: cpuSeconds(pids.assay), postgres: cpuSeconds(pids.postgres) });
  const [start, before] = [Date.now(), cpu()];
  let peak = 0;
  while (Date.now() < start + EVERY_SECONDS * 1000) {
    await sleep(1000);
    peak = Math.max(peak, megabytes(pids.assay) + megabytes(pids.postgres));
  }
  const [end, after] = [Date.now(), cpu()];
  await sleep(SETTLE_MS);

  const arrivals = await arrivalsSince(hosts, hang);
  const monitors = await db.selectFrom("monitors").select(["id", "name"]).execute();
  const slots = new Map(monitors.map(({ id, name }) => [Number(name), +slotAfter(id, EVERY_SECONDS, start)]));
  const lateness = new Map([...slots.keys()].map((number) => [number, Number.POSITIVE_INFINITY]));
  for (const [number, at] of arrivals.toReversed()) {
    const late = at - (slots.get(number) ?? Number.NaN);
    if (late >= 0) lateness.set(number, late);
  }
  const sorted = [...lateness.values()].sort((a, b) => a - b);

  const { rows } = await sql<{ runs: number; down: number }>`
    select count(*)::int as runs, (count(*) filter (where status <> 'up'))::int as down
    from monitor_runs join receipts on receipts.id = receipt_id where at >= ${new Date(start)} and at < ${new Date(end)}
  `.execute(db);
  const { runs, down } = rows[0];
  if (runs === 0 || Math.abs(down / runs - (hang ? 0.1 : 0)) > 0.01)
    throw new Error(`${down} of ${runs} runs were not up.`);
  const perThousand = (name: keyof typeof before) => ((after[name] - before[name]) / runs) * 1000;
  return {
    made: sorted.filter(Number.isFinite).length,
    p50: sorted[MONITORS * 0.5] / 1000,
    p99: sorted[MONITORS * 0.99] / 1000,
    assay: perThousand("assay"),
    postgres: perThousand("postgres"),
    peak,
  };
}

async function report(rig: Rig): Promise<Report & { cpu: number }> {
  // Every monitor's first run also stores its template.
  await sleep(EVERY_SECONDS * 1000 + 2000);
  const before = await stored(rig.db);
  const healthy = await measure(rig, false);
  const after = await stored(rig.db);
  const bytes = (after.bytes - before.bytes) / (after.runs - before.runs);
  const { figures, targets }: Report = {
    figures: { "Uptime Kuma": `${KUMA.cpuSeconds} CPU s, ${KUMA.megabytes} MB` },
    targets: [],
  };
  for (const [name, seen] of Object.entries({ healthy, "a tenth hanging": await measure(rig, true) })) {
    figures[`${name}: slots run`] = `${seen.made}, late by ${seen.p50.toFixed(2)} s at the median`;
    figures[`${name}: CPU s per 1,000`] = `${seen.assay.toFixed(2)} Assay, ${seen.postgres.toFixed(2)} PostgreSQL`;
    targets.push(
      { label: `${name}: p99 lateness, s`, value: seen.p99, atMost: 1 },
      { label: `${name}: CPU s per 1,000 checks`, value: seen.assay + seen.postgres, atMost: KUMA.cpuSeconds / 2 },
      { label: `${name}: peak memory, MB`, value: seen.peak, atMost: KUMA.megabytes },
    );
  }
  targets.push({ label: "bytes stored by an unchanged run", value: bytes, atMost: 1000 });
  return { figures, targets, cpu: healthy.assay + healthy.postgres };
}

/** Throughput is bound by CPU, so metering's share of that is the share of throughput that it costs. */
async function withMetering(runtime: Runtime, postgres: number, { cpu, figures, targets }: Report & { cpu: number }) {
  const costWith = (workspaces: number) =>
    meteringCost(runtime, postgres, { monitors: MONITORS, workspaces, batch: CLAIMED_AT_ONCE });
  const costs = { "one workspace": await costWith(1), "1,000 workspaces": await costWith(MANY_WORKSPACES) };
  const unmetered = cpu - costs["one workspace"].cpu;
  for (const [name, cost] of Object.entries(costs)) {
    figures[`metering, ${name}`] = `${cost.cpu.toFixed(3)} CPU s per 1,000, ${cost.bytes.toFixed(0)} bytes a run`;
    const value = (100 * cost.cpu) / (unmetered + cost.cpu);
    targets.push({ label: `metering, ${name}: % of throughput`, value, atMost: 15 });
  }
  return { figures, targets };
}

async function postmasterPid(db: Database): Promise<number> {
  const { rows } = await sql<{ file: string }>`select pg_read_file('postmaster.pid') as file`.execute(db);
  return Number.parseInt(rows[0].file, 10);
}

export const monitorLoad: Benchmark = {
  name: "monitor-load",
  title: "20,000 single-request monitors a minute with receipts, PostgreSQL included (Linux; five minutes)",
  async run() {
    await ensureBuilt();
    const variables = {
      ASSAY_DATA_DIR: temporaryDataDir(),
      ASSAY_ALLOW_HOSTS: "127.0.0.0/24",
      ASSAY_LOG_LEVEL: "warn",
    };
    const runtime = await startRuntime(readSettings(variables), { jobEntry: join(dirname(COMMAND), "job-process.js") });
    const hosts = fork(join(ROOT, "bench/monitored-hosts.ts"));
    try {
      const [origins] = await once(hosts, "message");
      const others = childrenOf(process.pid);
      const server = await startServer(variables);
      const postgres = await postmasterPid(runtime.db);
      let live: Awaited<ReturnType<typeof report>>;
      try {
        const [assay] = childrenOf(process.pid).filter((pid) => !others.includes(pid));
        await createMonitors(server.url, variables, origins);
        live = await report({ db: runtime.db, hosts, pids: { assay, postgres } });
      } finally {
        await server.stop();
      }
      return await withMetering(runtime, postgres, live);
    } finally {
      hosts.kill();
      await runtime.close();
      await removeDataDir(variables.ASSAY_DATA_DIR);
    }
  },
};
