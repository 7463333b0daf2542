import { sql } from "kysely";
import { secondsFromNow } from "@/db/time";
import type { Runtime } from "../../runtime/runtime";
import { skipMissedSlots } from "./schedule";

export const BEAT_MS = 1000;
/** No beat from anyone for this long means that Assay was down. */
const DOWN_SECONDS = 5;
/** An instance that is silent for this long has died, and its jobs are for others to take. */
const DEAD_SECONDS = 30;
const BEAT_LOCK = 0x62656174;

/** It tells whether two secrets are the same, and nothing else of either. */
const secretCheck = ({ vault }: Runtime) => vault.derive("instance check").toString("base64url");

/** Whether the instance that was last seen on this database has another secret. */
export async function hasOtherSecret(runtime: Runtime): Promise<boolean> {
  const last = await runtime.db
    .selectFrom("instances")
    .select("secret_check")
    .orderBy("seen_at", "desc")
    .limit(1)
    .executeTakeFirst();
  return last !== undefined && last.secret_check !== secretCheck(runtime);
}

/** Says that this instance lives. The first to do so after a silence passes over the slots that fell in it. */
export async function beat(runtime: Runtime, id: string, jobPools: string[]): Promise<void> {
  const { db } = runtime;
  const lately = db.selectFrom("instances").select("id").where("seen_at", ">", secondsFromNow(-DOWN_SECONDS));
  const { numUpdatedRows } = await db
    .updateTable("instances")
    .set({ seen_at: sql`now()`, job_pools: jobPools })
    .where("id", "=", id)
    .where((row) => row.exists(lately))
    .executeTakeFirstOrThrow();
  if (numUpdatedRows > 0) return;

  await db.transaction().execute(async (transaction) => {
    await sql`select pg_advisory_xact_lock(${BEAT_LOCK})`.execute(transaction);
    if ((await transaction.executeQuery(lately)).rows.length === 0) await skipMissedSlots(transaction, runtime.now());
    const seen = { seen_at: sql<Date>`clock_timestamp()`, job_pools: jobPools };
    await transaction
      .insertInto("instances")
      .values({ id, secret_check: secretCheck(runtime), ...seen })
      .onConflict((conflict) => conflict.column("id").doUpdateSet(seen))
      .execute();
  });
}

/** graphile-worker by itself would leave a dead process's jobs locked for four hours. */
export async function buryDeadInstances({ db }: Runtime): Promise<void> {
  await sql`
    with dead as (delete from instances where seen_at < ${secondsFromNow(-DEAD_SECONDS)} returning job_pools)
    select graphile_worker.force_unlock_workers(job_pools) from dead
  `.execute(db);
}
