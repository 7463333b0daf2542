import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import type { Runtime } from "@/server/runtime/runtime";
import { fundClaims, settleClaims } from "@/server/services/metering/monitor-runs";
import { sumAllUsage } from "@/server/services/metering/tend";
import type { Claim } from "@/server/services/monitor-runs/claim";
import { batches } from "@/server/services/receipts/bodies";
import { cpuSeconds } from "./process-usage";

/** Usage is summed twice an hour, which is once in this many rounds of one-minute monitors. */
const ROUNDS_PER_SUM = 30;

export interface Load {
  monitors: number;
  workspaces: number;
  /** Claims come in smaller batches than records, and this is the size of both. */
  batch: number;
}

/**
 * All that metering does for one run of each monitor, with nothing else: CPU seconds for 1,000 runs, PostgreSQL's
 * included, and the bytes that a run adds to the ledger. Each step pays for a transaction, which in a server it shares.
 */
export async function meteringCost(runtime: Runtime, postgres: number, { monitors, workspaces, batch }: Load) {
  const { db, now } = runtime;
  const { rows } = await sql<{ id: string }>`
    insert into workspaces (name, plan) select 'metered', 'pro' from generate_series(1, ${workspaces}) returning id
  `.execute(db);
  const all = Array.from({ length: monitors }, (_, index) => ({
    ...{ id: randomUUID(), workspace_id: rows[index % workspaces].id },
    ...{ kind: "request", recent: "u", last_at: now() },
  })) as Claim[];

  async function round(): Promise<void> {
    for (const claims of batches(all, batch)) {
      const funded = await db.transaction().execute((transaction) => fundClaims(transaction, claims, now()));
      const ended = funded.map((claim) => ({ claim, run: { status: "up" as const, receiptId: "" } }));
      await db.transaction().execute((transaction) => settleClaims(transaction, ended, now()));
    }
  }
  async function cpuOf(work: () => Promise<void>): Promise<number> {
    const [own, database] = [process.cpuUsage(), cpuSeconds(postgres)];
    await work();
    const { user, system } = process.cpuUsage(own);
    return (user + system) / 1e6 + cpuSeconds(postgres) - database;
  }
  async function entered() {
    const totals = sql<{ bytes: number; runs: number }>`
      select pg_total_relation_size('ledger')::float8 as bytes, sum(runs)::float8 as runs from ledger`;
    return (await totals.execute(db)).rows[0];
  }

  // The first opens the accounts.
  await round();
  await sumAllUsage(runtime);
  const before = await entered();
  const running = await cpuOf(round);
  const after = await entered();
  if (after.runs - before.runs !== monitors) throw new Error("Not every run was entered in the ledger.");
  const summing = await cpuOf(() => sumAllUsage(runtime));
  return {
    cpu: ((running + summing / ROUNDS_PER_SUM) / monitors) * 1000,
    bytes: (after.bytes - before.bytes) / monitors,
  };
}
