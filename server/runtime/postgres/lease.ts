import pg from "pg";

/**
 * A connection that holds a shared lock for as long as this process needs the server. PostgreSQL drops the lock of a
 * killed process by itself, so the count of users cannot go stale.
 */
export type Lease = pg.Client;

const USERS_LOCK = 1;
const TURN_LOCK = 2;

export async function takeLease(url: string, database: string): Promise<Lease> {
  const lease = new pg.Client({ connectionString: url, application_name: "assay-lease" });
  // A lost connection also emits "end", which is where the holder deals with it.
  lease.on("error", () => {});
  try {
    await lease.connect();
    await lease.query("select pg_advisory_lock_shared($1)", [USERS_LOCK]);
    await lease.query("select pg_advisory_lock($1)", [TURN_LOCK]);
    const { rowCount } = await lease.query("select from pg_database where datname = $1", [database]);
    if (rowCount === 0) await lease.query(`create database ${pg.escapeIdentifier(database)}`);
    await lease.query("select pg_advisory_unlock($1)", [TURN_LOCK]);
    return lease;
  } catch (error) {
    await lease.end();
    throw error;
  }
}

/** True if no other process holds a lease. Newcomers then wait until this connection ends. */
export async function leaveAsLast(lease: Lease): Promise<boolean> {
  await lease.query("select pg_advisory_unlock_shared($1)", [USERS_LOCK]);
  const { rows } = await lease.query<{ last: boolean }>("select pg_try_advisory_lock($1) as last", [USERS_LOCK]);
  return rows[0]?.last === true;
}
