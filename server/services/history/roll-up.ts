import { type RawBuilder, sql } from "kysely";
import type { Database } from "@/db/client";
import { groupBy } from "@/lib/group-by";
import { compact } from "@/lib/history/histogram";
import { DAY, HOUR, iso, MINUTE } from "@/lib/history/ranges";
import { inBuckets } from "@/lib/history/summary";
import type { Runtime } from "../../runtime/runtime";
import {
  eventsOfRuns,
  millisOf,
  rolledUpTo,
  type Stretch,
  SUMMARY_COLUMNS,
  stretchRows,
  summariesOfRuns,
  timeOf,
} from "./sql";
import type { MonitorSummary } from "./summaries";

/**
 * An hour is rolled up once its own monitor has a run this long after it. A monitor's runs are recorded in order, so
 * however late one arrives its hour is still open, and no clock is consulted.
 */
const SETTLING = 10 * MINUTE;
/** One transaction takes this many monitors times the hours of each, at most. */
const MONITOR_HOURS = 1000;
const LONGEST_STRETCH = 30 * DAY;

interface Tier {
  hours: 1 | 24;
  /** The time of the first thing that is not yet in this tier, given the column `rolled`. */
  next: RawBuilder<unknown>;
  /** The time before which nothing more can arrive. */
  settled: RawBuilder<unknown>;
  write(db: Database, stretches: Stretch[]): Promise<void>;
}

const HOURS: Tier = {
  hours: 1,
  next: sql`(select min(at) from monitor_runs where monitor_id = marked.id and at >= rolled)`,
  settled: sql`(select max(at) - make_interval(secs => ${SETTLING / 1000}) from monitor_runs where monitor_id = marked.id)`,
  async write(db, stretches) {
    const columns = sql`monitor_id, first, last, worst, lowest, up, down, inconclusive, fastest, slowest, latencies`;
    await sql`
      with events as (insert into monitor_events (monitor_id, at, was) ${eventsOfRuns(stretches)} on conflict do nothing)
      insert into monitor_rollups (hours, start, ${columns})
      select 1, ${timeOf(sql`start`)}, ${columns} from (${summariesOfRuns(stretches, HOUR)}) as summary
      on conflict do nothing
    `.execute(db);
  },
};

const DAYS: Tier = {
  hours: 24,
  next: sql`(select min(start) from monitor_rollups where monitor_id = marked.id and hours = 1 and start >= rolled)`,
  settled: rolledUpTo(sql`marked.id`, 1),
  async write(db, stretches) {
    const { rows } = await sql<MonitorSummary>`
      select ${millisOf(sql`start`)} as start, ${SUMMARY_COLUMNS}
      from ${stretchRows(stretches)} as stretch, lateral (
        select * from monitor_rollups
        where monitor_id = stretch.id and hours = 1 and start >= stretch.since and start < stretch.until
        offset 0
      ) as hourly
    `.execute(db);
    const days = [...groupBy(rows, (row) => row.monitor_id)].flatMap(([monitor_id, hours]) =>
      inBuckets(hours, DAY).map((day) => ({
        ...day,
        monitor_id,
        hours: 24,
        start: iso(day.start),
        latencies: compact(day.latencies),
      })),
    );
    await sql`
      insert into monitor_rollups
      select * from json_populate_recordset(null::monitor_rollups, ${JSON.stringify(days)})
      on conflict do nothing
    `.execute(db);
  },
};

async function dueIn(db: Database, { hours, next, settled }: Tier): Promise<Stretch[]> {
  const floored = (time: RawBuilder<unknown>) =>
    sql`floor(${millisOf(time)} / ${hours * HOUR}::float8) * ${hours * HOUR}::float8`;
  const { rows } = await sql<Stretch>`
    with marked as materialized (
      select id, coalesce(${rolledUpTo(sql`monitors.id`, hours)}, '-infinity') as rolled from monitors
    ), bounded as materialized (
      select id, ${floored(next)} as since, ${floored(settled)} as until from marked
    )
    select * from bounded where since < until
  `.execute(db);
  return rows;
}

/** In order of time within each monitor, so that a crash leaves no hole. */
function* batchesOf(due: Stretch[]): Generator<Stretch[]> {
  let batch: Stretch[] = [];
  let hours = 0;
  for (const { id, since: first, until: end } of due) {
    for (let since = first; since < end; since += LONGEST_STRETCH) {
      const until = Math.min(since + LONGEST_STRETCH, end);
      hours += (until - since) / HOUR;
      if (hours > MONITOR_HOURS) {
        yield batch;
        [batch, hours] = [[], (until - since) / HOUR];
      }
      batch.push({ id, since, until });
    }
  }
  if (batch.length > 0) yield batch;
}

/** Rolls up every hour and day that is complete. Safe to repeat, to interrupt, and to run in several processes. */
export async function rollUp({ db }: Pick<Runtime, "db">): Promise<void> {
  for (const tier of [HOURS, DAYS]) {
    for (const batch of batchesOf(await dueIn(db, tier))) {
      await db.transaction().execute(async (transaction) => {
        await sql`select pg_advisory_xact_lock(hashtext('assay.roll-up'))`.execute(transaction);
        // Held so that a monitor which is being deleted fails nobody's batch.
        const ids = batch.map(({ id }) => id);
        await sql`select from monitors where id = any(${ids}::uuid[]) for key share`.execute(transaction);
        await tier.write(transaction, batch);
      });
    }
  }
}
