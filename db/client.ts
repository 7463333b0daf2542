import { CompiledQuery, type DatabaseConnection, Kysely, PostgresDialect } from "kysely";
import pg from "pg";
import type { Tables } from "./tables";

/** A connection pool, or a transaction. */
export type Database = Kysely<Tables>;

/** `onError` hears of connections that broke, which would otherwise end the process. */
export function openPool(url: string, max: number, onError: (error: Error) => void): pg.Pool {
  const pool = new pg.Pool({ connectionString: url, max, keepAlive: true, connectionTimeoutMillis: 10_000 });
  pool.on("connect", (client) => client.on("error", onError));
  // The pool repeats what its idle clients have just reported.
  pool.on("error", () => {});
  return pool;
}

/** The planner cannot know how few rows a stretch of time holds, and would take far longer to compile than to run. */
async function withoutJit(connection: DatabaseConnection): Promise<void> {
  await connection.executeQuery(CompiledQuery.raw("set jit = off"));
}

export const openDatabase = (url: string, onError: (error: Error) => void, connections = 10): Database =>
  new Kysely<Tables>({
    dialect: new PostgresDialect({ pool: openPool(url, connections, onError), onCreateConnection: withoutJit }),
  });
