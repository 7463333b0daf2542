import { Kysely, PostgresDialect } from "kysely";
import pg from "pg";
import type { Tables } from "./tables";

/** A connection pool, or a transaction. */
export type Database = Kysely<Tables>;

/** `onError` hears of connections that broke, which would otherwise end the process. */
export function openDatabase(url: string, onError: (error: Error) => void): Database {
  const pool = new pg.Pool({ connectionString: url, max: 10, connectionTimeoutMillis: 10_000 });
  pool.on("connect", (client) => client.on("error", onError));
  // The pool repeats what its idle clients have just reported.
  pool.on("error", () => {});
  return new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
}
