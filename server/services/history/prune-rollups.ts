import { sql } from "kysely";
import type { Runtime } from "../../runtime/runtime";

/** Deletes what was made of runs that retention has deleted, so rollups last exactly as long as their runs. */
export async function pruneRollups({ db }: Pick<Runtime, "db">): Promise<void> {
  await sql`
    with oldest as materialized (
      select id, coalesce((select min(at) from monitor_runs where monitor_id = monitors.id), 'infinity') as at
      from monitors
    ), events as (
      delete from monitor_events where ctid = any(array(
        select expired.ctid from oldest, lateral (
          select ctid from monitor_events where monitor_id = oldest.id and at < oldest.at offset 0
        ) as expired
      ))
    )
    delete from monitor_rollups where ctid = any(array(
      select expired.ctid from oldest, (values (1), (24)) as tier (length), lateral (
        select ctid from monitor_rollups
        where monitor_id = oldest.id and hours = length and start <= oldest.at - make_interval(hours => length)
        offset 0
      ) as expired
    ))
  `.execute(db);
}
