import { Logger as QueueLogger, runMigrations } from "graphile-worker";
import { sql } from "kysely";
import type { Logger } from "pino";
import { type Database, openPool } from "@/db/client";

const MIGRATION_LOCK = 0x71756575;

/** graphile-worker tells of every job that went well, which is for debugging alone. */
export const queueLogger = (log: Logger) =>
  new QueueLogger(
    () => (level, message) => (["error", "warning"].includes(level) ? log.warn(message) : log.debug(message)),
  );

/** graphile-worker's own tables. Instances that start together take turns. */
export async function migrateQueue(db: Database, url: string, log: Logger): Promise<void> {
  const pgPool = openPool(url, 1, (err) => log.debug({ err }, "a database connection broke"));
  try {
    await db.transaction().execute(async (transaction) => {
      await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(transaction);
      await runMigrations({ pgPool, logger: queueLogger(log) });
    });
  } finally {
    await pgPool.end();
  }
}
