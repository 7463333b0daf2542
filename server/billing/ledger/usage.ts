import { sql } from "kysely";
import type { Database } from "@/db/client";
import type { Account } from "./account";

/**
 * Brings `usage_days` up to the ledger, for the account's present period. Runs never wait for it. An entry's amount is
 * shared among its runs, and what does not divide goes to the first.
 */
export function sumUsage(db: Database, { workspace_id: id, period_start: start }: Account): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    await sql`select pg_advisory_xact_lock(hashtextextended(${`usage ${id}`}, 0))`.execute(transaction);
    await sql`delete from usage_days where workspace_id = ${id} and period_start <> ${start}`.execute(transaction);
    await sql`
      insert into usage_days as u (workspace_id, period_start, day, kind, monitor_id, runs, micros, through_id)
      select ${id}, ${start}, (at at time zone 'UTC')::date, kind, monitor, sum(runs / shares),
        sum(total / shares + case when place = 1 then total % shares else 0 end), max(id)
      from ledger,
        lateral (select allowance + credits + meter as total, coalesce(cardinality(monitor_ids), 1) as shares) amount,
        unnest(coalesce(monitor_ids, array[monitor_id])) with ordinality run (monitor, place)
      where workspace_id = ${id} and at >= ${start} and kind <> 'credit'
        and id > (select coalesce(max(through_id), 0) from usage_days where workspace_id = ${id})
      group by 3, kind, monitor
      on conflict (workspace_id, day, kind, coalesce(monitor_id, workspace_id))
      do update set runs = u.runs + excluded.runs, micros = u.micros + excluded.micros, through_id = excluded.through_id
    `.execute(transaction);
  });
}
