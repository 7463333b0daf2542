import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import pLimit from "p-limit";
import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";

const PATIENCE_MS = 25_000;
const RETRY_MS = 50;

// A turn keeps a connection while Stripe answers, and a slow Stripe must leave the rest of the pool free.
const withConnection = pLimit(2);

/**
 * Makes all dealings with Stripe about one workspace take turns, across processes. The lock is the connection's, not
 * a transaction's, so `work` can commit before it calls Stripe, and a crash releases it. `work` must use that connection.
 */
export async function inTurn<Result>(db: Database, workspaceId: string, work: (db: Database) => Promise<Result>) {
  const key = sql`hashtextextended(${`stripe ${workspaceId}`}, 0)`;
  const deadline = Date.now() + PATIENCE_MS;

  async function attempt(connection: Database) {
    if (Date.now() > deadline) throw new Problem("unavailable", "Stripe is slow to answer; try again in a minute.", 60);
    const { rows } = await sql<{ mine: boolean }>`select pg_try_advisory_lock(${key}) as mine`.execute(connection);
    if (!rows[0]?.mine) return undefined;
    try {
      return { result: await work(connection) };
    } finally {
      await sql`select pg_advisory_unlock(${key})`.execute(connection);
    }
  }

  for (;;) {
    const done = await withConnection(() => db.connection().execute(attempt));
    if (done) return done.result;
    await sleep(RETRY_MS);
  }
}
