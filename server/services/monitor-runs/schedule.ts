import { sql } from "kysely";
import type { Database } from "@/db/client";
import { monitorKind } from "../monitors/kinds/kinds";
import { rowsOf } from "./rows";
import { slotAfter } from "./slots";

/** Between the first runs of monitors that were saved together. */
const FIRST_RUN_SPACING_MS = 100;
/** A slot may still be run when it is this share of its interval late. */
const TOLERATED_LATENESS = 0.05;

/** Call it after monitors were made, changed, paused or resumed. One that is new, resumed or edited runs soon. */
export async function scheduleMonitors(transaction: Database, ids: string[], now: Date): Promise<void> {
  const rows = await transaction
    .selectFrom("monitors as m")
    .leftJoin("monitor_state as s", "s.monitor_id", "m.id")
    .select(["m.id", "m.workspace_id", "m.kind", "m.every_seconds", "m.revision", "m.paused", "s.next_at", "s.last_at"])
    .select(["s.every_seconds as scheduledEvery", "s.revision as scheduledRevision"])
    .where("m.id", "=", sql<string>`any(${ids}::uuid[])`)
    .orderBy("m.id")
    .execute();

  let hurried = 0;
  const changed = rows.flatMap(({ id, workspace_id, kind, every_seconds, revision, paused, ...state }) => {
    const isFresh = state.next_at === null || state.scheduledRevision !== revision;
    if (!paused && !isFresh && state.scheduledEvery === every_seconds) return [];
    const { heavy, minSeconds } = monitorKind(kind);
    let next = slotAfter(id, every_seconds, now).getTime();
    if (!paused && (isFresh || state.last_at === null)) {
      // Editing again and again is no way round the shortest interval.
      const rested = Number(state.last_at) + minSeconds * 1000;
      next = Math.min(next, Math.max(rested, now.getTime() + hurried++ * FIRST_RUN_SPACING_MS));
    }
    return [{ monitor_id: id, workspace_id, heavy, every_seconds, revision, next_at: paused ? null : new Date(next) }];
  });
  if (changed.length === 0) return;

  await sql`
    insert into monitor_state as s (monitor_id, workspace_id, heavy, every_seconds, revision, next_at)
    select monitor_id, workspace_id, heavy, every_seconds, revision, next_at
    from ${rowsOf("monitor_state", changed)}
    on conflict (monitor_id) do update set
      heavy = excluded.heavy, every_seconds = excluded.every_seconds, revision = excluded.revision,
      next_at = excluded.next_at, memory = case when s.revision = excluded.revision then s.memory end
  `.execute(transaction);
}

/** After a time in which nothing ran: its slots are passed over, so that they do not all come due at once. */
export async function skipMissedSlots(transaction: Database, now: Date): Promise<void> {
  const missed = await transaction
    .selectFrom("monitor_state")
    .select(["monitor_id", "every_seconds", "last_at"])
    .where(
      "next_at",
      "<",
      sql<Date>`${now}::timestamptz - every_seconds * ${TOLERATED_LATENESS}::float8 * interval '1s'`,
    )
    .where("claim", "is", null)
    .forNoKeyUpdate()
    .skipLocked()
    .execute();
  let hurried = 0;
  const moved = missed.map(({ monitor_id, every_seconds, last_at }) => {
    const soon = last_at === null ? now.getTime() + hurried++ * FIRST_RUN_SPACING_MS : Number.POSITIVE_INFINITY;
    return { monitor_id, next_at: new Date(Math.min(soon, slotAfter(monitor_id, every_seconds, now).getTime())) };
  });
  await sql`
    update monitor_state s set next_at = moved.next_at
    from ${rowsOf("monitor_state", moved)} moved
    where s.monitor_id = moved.monitor_id
  `.execute(transaction);
}
