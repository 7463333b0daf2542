import { sql } from "kysely";
import type { Logger } from "pino";
import { type Database, openDatabase } from "@/db/client";
import { migrate } from "@/db/migrate";
import { isProblem, messageOf, Problem } from "@/lib/errors";
import { prepareDataFolder } from "./data-folder";
import { migrateQueue } from "./job-queue";
import { type PrivatePostgres, startPrivatePostgres } from "./postgres/private-cluster";
import type { Settings } from "./settings";

async function serverFor({ databaseUrl, dataDir }: Settings): Promise<PrivatePostgres> {
  if (databaseUrl) return { url: databaseUrl, stop: async () => {} };
  await prepareDataFolder(dataDir);
  return startPrivatePostgres(dataDir);
}

/** A name with several addresses fails with one error for each, and no message of its own. */
const causeOf = (error: unknown) => messageOf(error instanceof AggregateError ? error.errors[0] : error);

/** The database that the settings name, or the private one, migrated and ready. */
export async function connectDatabase(
  settings: Settings,
  log: Logger,
): Promise<{ db: Database; url: string; close(): Promise<void> }> {
  const server = await serverFor(settings);
  let closing = false;
  const db = openDatabase(server.url, (err) => closing || log.warn({ err }, "a database connection broke"));
  const close = async () => {
    closing = true;
    await db.destroy();
    await server.stop();
  };
  let step = "reached";
  try {
    await sql`select 1`.execute(db);
    step = "migrated";
    await migrate(db);
    await migrateQueue(db, server.url, log);
  } catch (error) {
    await close();
    if (isProblem(error)) throw error;
    const name = settings.databaseUrl ? "The database of DATABASE_URL" : "The private database";
    throw new Problem("unavailable", `${name} cannot be ${step}: ${causeOf(error)}.`);
  }
  return { db, url: server.url, close };
}
