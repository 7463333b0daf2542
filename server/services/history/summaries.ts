import { sql } from "kysely";
import type { Database } from "@/db/client";
import { groupBy } from "@/lib/group-by";
import { DAY, HOUR } from "@/lib/history/ranges";
import { inBuckets, type Summary } from "@/lib/history/summary";
import { millisOf, rolledUpTo, SUMMARY_COLUMNS, summariesOfRuns } from "./sql";

export type MonitorSummary = Summary & { monitor_id: string };

const ceiling = (time: number, unit: number) => Math.ceil(time / unit) * unit;

/** Whole days where buckets can hold them, and hours before and after those. */
async function rollupsFrom(db: Database, ids: string[], since: number, width: number) {
  const firstHour = new Date(ceiling(since, HOUR));
  const firstDay = width % DAY === 0 ? new Date(ceiling(since, DAY)) : "infinity";
  const own = sql`select * from monitor_rollups where monitor_id = given.id`;
  const { rows } = await sql<MonitorSummary & { hours: number }>`
    select ${millisOf(sql`start`)} as start, hours, ${SUMMARY_COLUMNS}
    from unnest(${ids}::uuid[]) as given (id), lateral (
      ${own} and hours = 1 and start >= ${firstHour} and start < ${firstDay}
      union all ${own} and hours = 24 and start >= ${firstDay}
      union all ${own} and hours = 1 and start >= greatest(${firstDay}, ${rolledUpTo(sql`given.id`, 24)})
    ) as rollup
  `.execute(db);
  return rows;
}

/**
 * By monitor, every run from `since` on, in buckets of `width` milliseconds. Rollups give what they can. The runs
 * themselves give the part of an hour at the start, and all that is not rolled up yet.
 */
export async function summariesSince(
  db: Database,
  ids: string[],
  since: number,
  width: number,
): Promise<Map<string, Summary[]>> {
  const rollups = width % HOUR === 0 ? await rollupsFrom(db, ids, since, width) : [];
  const rolled = groupBy(rollups, (rollup) => rollup.monitor_id);
  const stretches = ids.flatMap((id) => {
    const ends = rolled.get(id)?.map(({ start, hours }) => start + hours * HOUR);
    if (!ends) return [{ id, since, until: Number.POSITIVE_INFINITY }];
    return [
      { id, since, until: ceiling(since, HOUR) },
      { id, since: Math.max(...ends), until: Number.POSITIVE_INFINITY },
    ];
  });
  const { rows } = await sql<MonitorSummary>`
    select start, ${SUMMARY_COLUMNS} from (${summariesOfRuns(stretches, width)}) as summary
  `.execute(db);
  const parts = groupBy<MonitorSummary, string>([...rollups, ...rows], (part) => part.monitor_id);
  return new Map(ids.map((id) => [id, inBuckets(parts.get(id) ?? [], width)]));
}
