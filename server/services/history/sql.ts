import { type RawBuilder, sql } from "kysely";
import type { Database } from "@/db/client";
import { LETTERS } from "@/lib/grade/rubric";
import { BIN_UNIT, FLOOR_MS, GROWTH } from "@/lib/history/histogram";
import { PICK_TIME_BITS } from "@/lib/history/summary";

/** Some of a monitor's runs: from `since` and before `until`, in milliseconds since 1970. */
export interface Stretch {
  id: string;
  since: number;
  until: number;
}

export const millisOf = (time: RawBuilder<unknown>): RawBuilder<number> =>
  sql`round(date_part('epoch', ${time}) * 1000)`;
export const timeOf = (millis: RawBuilder<unknown>): RawBuilder<Date> => sql`to_timestamp((${millis}) / 1000)`;

export const stretchRows = (stretches: Stretch[]) => sql`(
  select id, ${timeOf(sql`since`)} as since, ${timeOf(sql`until`)} as until
  from unnest(
    ${stretches.map(({ id }) => id)}::uuid[],
    ${stretches.map(({ since }) => since)}::float8[],
    ${stretches.map(({ until }) => until)}::float8[]
  ) as given (id, since, until)
)`;

// `detail` is matched as text, since PostgreSQL's JSON functions refuse the U+0000 that a target may have written.
// Nothing in a string can pass for these keys: its quotes are escaped.
export const HAS_GRADE = sql`detail like '%"grade":{%'`;
const HAS_CHANGES = sql`detail like '%"changes":[{%'`;

const RUN_RANK = sql`case status when 'down' then 500000 when 'up' then 1 + least(coalesce(ms, 0), 400000) else 0 end`;
/** A whole grade outranks a partial one, then the worse letter, then the lower score. */
const GRADE_RANK = sql`case when ${HAS_GRADE} then
  (detail not like '%"partial":true%')::int * 100000
  + array_position(${LETTERS}::text[], substring(detail from '"letter":"(.+?)"')) * 2000
  - substring(detail from '"score":([0-9.]+)')::float8 * 10
end`;

const pick = (rank: RawBuilder<unknown>) => sql`max(((${rank})::bigint << ${sql.lit(PICK_TIME_BITS)}) + time::bigint)`;

/** A `Summary` and its `monitor_id` for each bucket of `width` milliseconds that holds a run of the stretches. */
export const summariesOfRuns = (stretches: Stretch[], width: number) => sql`
  select stretch.id as monitor_id, bucket.*
  from ${stretchRows(stretches)} as stretch, lateral (
    select start, min(first) as first, max(last) as last, max(worst) as worst, max(lowest) as lowest,
      sum(up)::int as up, sum(down)::int as down, sum(runs - up - down)::int as inconclusive,
      min(fastest) filter (where bin is not null) as fastest, max(slowest) filter (where bin is not null) as slowest,
      array_remove(array_agg(bin * ${sql.lit(BIN_UNIT)} + runs::int), null) as latencies
    from (
      select floor(time / ${width}::float8) * ${width}::float8 as start,
        case when status <> 'inconclusive' and ms is not null then
          ceil(ln(greatest(ms::float8 / ${FLOOR_MS}::float8, 1)) / ${Math.log(GROWTH)}::float8)::int
        end as bin,
        min(time) as first, max(time) as last, ${pick(RUN_RANK)} as worst, ${pick(GRADE_RANK)} as lowest,
        count(*) as runs, count(*) filter (where status = 'up') as up, count(*) filter (where status = 'down') as down,
        min(ms)::real as fastest, max(ms)::real as slowest
      from (
        select ${millisOf(sql`at`)} as time, status, ms, detail from monitor_runs
        where monitor_id = stretch.id and at >= stretch.since and at < stretch.until
        offset 0
      ) as run
      group by 1, 2
    ) as binned
    group by start
  ) as bucket`;

/**
 * The rows of `monitor_events` for the stretches. An inconclusive run flips nothing, and a monitor counts as up before
 * its first run.
 */
export const eventsOfRuns = (stretches: Stretch[]) => sql`
  select stretch.id as monitor_id, at, case when status <> 'inconclusive' then nullif(was, status) end as was
  from ${stretchRows(stretches)} as stretch,
  lateral (
    select coalesce((
      select status::text from monitor_runs
      where monitor_id = stretch.id and at < stretch.since and status <> 'inconclusive'
      order by at desc limit 1
    ), 'up') as opening
    offset 0
  ) as before,
  lateral (
    select at, status::text, ${HAS_CHANGES} as changed,
      coalesce(lag(status::text) over (partition by status = 'inconclusive' order by at), opening) as was
    from monitor_runs where monitor_id = stretch.id and at >= stretch.since and at < stretch.until
  ) as run
  where changed or (status <> 'inconclusive' and status <> was)`;

/** Where a monitor's rollups of this length end; null when it has none. They have no holes before that. */
export const rolledUpTo = (monitorId: RawBuilder<unknown>, hours: 1 | 24): RawBuilder<Date | null> => sql`(
  select max(start) + make_interval(hours => ${sql.lit(hours)}) from monitor_rollups
  where monitor_id = ${monitorId} and hours = ${sql.lit(hours)}
)`;

/** The time that parts a stretch into what is rolled up and what is not. */
export async function rolledUpWithin(db: Database, { id, since, until }: Stretch): Promise<number> {
  const { rows } = await sql<{ rolled: Date | null }>`select ${rolledUpTo(sql`${id}`, 1)} as rolled`.execute(db);
  return Math.min(until, Math.max(since, rows[0]?.rolled?.getTime() ?? since));
}

/** The columns of a `Summary` and its `monitor_id`, but for `start`. JSON is far quicker to parse than an array. */
export const SUMMARY_COLUMNS = sql`
  monitor_id, first, last, worst::text, lowest::text, up, down, inconclusive, fastest, slowest,
  to_json(latencies) as latencies`;
