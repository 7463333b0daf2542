import { sql } from "kysely";
import type { Database } from "@/db/client";

export interface Metered {
  micros: number;
  /** The cursor to pass next. */
  throughId: string;
  firstAt: Date;
  lastAt: Date;
}

/**
 * What a workspace, deleted or not, owes for the meter in its entries after a cursor ("0" at first). Its entries' ids
 * rise in the order of their commits, so a cursor passes each exactly once. With `before`, such as a period's end, it
 * stops at the first entry from that time on.
 */
export async function meteredSince(
  db: Database,
  workspaceId: string,
  afterId: string,
  before?: Date,
): Promise<Metered | undefined> {
  const { rows } = await sql<Metered>`
    with unread as (
      select id, at, meter from ledger where workspace_id = ${workspaceId} and id > ${afterId} and owed and meter > 0
    )
    select sum(meter)::float8 as micros, max(id) as "throughId", min(at) as "firstAt", max(at) as "lastAt" from unread
    where coalesce(id < (select min(id) from unread where at >= ${before ?? null}), true)
    having count(*) > 0
  `.execute(db);
  return rows[0];
}
