import { sql } from "kysely";
import type { Database } from "@/db/client";
import type { Digest } from "@/lib/receipt/format";
import { checkpointKind, signedStatement } from "../../core/history-chain/statements";
import type { Runtime } from "../../runtime/runtime";
import { batches, sweepBodies } from "../receipts/bodies";
import { publishKey } from "../receipts/keys";
import { keptSince } from "./retention";
import { insertRows } from "./rows";
import { stampOf } from "./stamp";

const PRUNING_LOCK = 0x7072756e;
const MONITORS_PER_PAGE = 2000;
/** Together they bound a transaction, and so how long the deletion of a monitor may have to wait for one. */
const MONITORS_AT_ONCE = 40;
const RUNS_AT_ONCE = 250;

interface Cut {
  id: string;
  before: Date;
}

interface Removed {
  monitor_id: string;
  through_at: Date;
  through_digest: Digest;
  count: number;
  earlier: number;
}

const cutsOf = (cuts: Cut[]) => sql`json_to_recordset(${JSON.stringify(cuts)}) cut (id uuid, before timestamptz)`;

const oldestRun = (monitorId: string) =>
  sql<Date | null>`(select min(at) from monitor_runs where monitor_id = ${sql.ref(monitorId)})`;

async function removeOldestRuns(transaction: Database, cuts: Cut[]): Promise<Removed[]> {
  const { rows } = await sql<Removed>`
    with old as materialized (
      select run.* from ${cutsOf(cuts)},
        lateral (select from monitors where id = cut.id for key share skip locked) held,
        lateral (
          select ctid as place, receipt_id from monitor_runs
          where monitor_id = cut.id and at < cut.before order by at limit ${RUNS_AT_ONCE}
        ) run
    ), runs as (
      delete from monitor_runs where ctid = any(array(select place from old))
    ), gone as (
      delete from receipts where id = any(array(select receipt_id from old)) returning monitor_id, issued_at, digest
    )
    select monitor_id, count(*)::int, max(issued_at) as through_at,
      (array_agg(digest order by issued_at desc))[1] as through_digest,
      coalesce((select runs from monitor_checkpoints c where c.monitor_id = gone.monitor_id), 0) as earlier
    from gone group by monitor_id
  `.execute(transaction);
  return rows;
}

/** What only the removed runs needed: all, if none is left. A template serves until the next one's first run. */
async function removeLeftovers(transaction: Database, finished: Cut[]): Promise<void> {
  await sql`
    with idle as (
      update monitor_state set memory = null, bodies_key = null where monitor_id = any(array(
        select state.monitor_id from ${cutsOf(finished)}, lateral (
          select monitor_id from monitor_state where monitor_id = cut.id and last_at < cut.before and claim is null
          for no key update skip locked
        ) state
      )) returning monitor_id
    ), links as (
      delete from monitor_bodies where ctid = any(array(
        select link.ctid from ${cutsOf(finished)}, lateral (
          select ctid from monitor_bodies where monitor_id = cut.id
            and named_until <= case when cut.id in (select monitor_id from idle) then 'infinity' else cut.before end
          offset 0
        ) link
      ))
    )
    delete from receipt_templates where ctid = any(array(
      select template.ctid from ${cutsOf(finished)}, lateral (
        select ctid from receipt_templates where monitor_id = cut.id and (
          cut.id in (select monitor_id from idle)
          or number < (select max(number) from receipt_templates where monitor_id = cut.id and since <= cut.before)
        ) offset 0
      ) template
    ))
  `.execute(transaction);
}

/** One short transaction. Gives the cuts that have more to remove. */
async function pruneSome(runtime: Runtime, cuts: Cut[]): Promise<Cut[]> {
  const signer = await runtime.signer();
  return runtime.db.transaction().execute(async (transaction) => {
    // Only pruners take this lock. Writers never wait for one.
    await sql`select pg_advisory_xact_lock(${PRUNING_LOCK})`.execute(transaction);
    const removed = await removeOldestRuns(transaction, cuts);
    const checkpoints = removed.map(({ monitor_id, through_at, through_digest, count, earlier }) => {
      const said = { monitorId: monitor_id, runs: earlier + count, through: through_at.toISOString() };
      const statement = signedStatement(checkpointKind, said, stampOf(runtime, runtime.now(), through_digest), signer);
      return { monitor_id, through_at, through_digest, runs: said.runs, statement };
    });
    if (checkpoints.length === 0) return [];
    await publishKey(transaction, signer.publicKey);
    const replace = sql`on conflict (monitor_id) do update set through_at = excluded.through_at,
      through_digest = excluded.through_digest, runs = excluded.runs, statement = excluded.statement`;
    await insertRows(transaction, "monitor_checkpoints", checkpoints, replace);

    const touched = cuts.filter(({ id }) => removed.some(({ monitor_id }) => monitor_id === id));
    const { rows: left } = await sql<{ id: string }>`
      select id from ${cutsOf(touched)} where ${oldestRun("cut.id")} < cut.before
    `.execute(transaction);
    const isLeft = ({ id }: Cut) => left.some((monitor) => monitor.id === id);
    await removeLeftovers(
      transaction,
      touched.filter((cut) => !isLeft(cut)),
    );
    return touched.filter(isLeft);
  });
}

/** Removes the runs that their workspace's plan no longer keeps, and leaves a signed checkpoint in their place. */
export async function pruneRuns(runtime: Runtime): Promise<void> {
  const now = runtime.now();
  for (let after: string | undefined = "00000000-0000-0000-0000-000000000000"; after !== undefined; ) {
    const from: string = after;
    const page = await runtime.db
      .selectFrom("monitors")
      .innerJoin("workspaces", "workspaces.id", "workspace_id")
      .select(["monitors.id", "plan", "downgraded_at", oldestRun("monitors.id").as("oldest")])
      .where("monitors.id", ">", from)
      .orderBy("monitors.id")
      .limit(MONITORS_PER_PAGE)
      .execute();
    const due = page.flatMap(({ id, oldest, ...workspace }) => {
      const before = keptSince(workspace, now);
      return oldest && oldest < before ? [{ id, before }] : [];
    });
    for (let cuts of batches(due, MONITORS_AT_ONCE)) while (cuts.length > 0) cuts = await pruneSome(runtime, cuts);
    after = page.at(-1)?.id;
  }
  await sweepBodies(runtime.db);
}
