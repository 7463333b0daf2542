import { sql } from "kysely";
import type { Database } from "@/db/client";

export const HOUR_MS = 60 * 60 * 1000;

const hourOf = (now: Date) => new Date(+now - (+now % HOUR_MS));

/** Those of the payers that have had `most` runs at no charge in this hour. */
export async function outOfFreeRuns(db: Database, payers: string[], most: number, now: Date): Promise<Set<string>> {
  if (payers.length === 0) return new Set();
  const rows = await db
    .selectFrom("free_runs")
    .select("payer")
    .where("payer", "=", sql<string>`any(${payers}::text[])`)
    .where("hour", "=", hourOf(now))
    .where("runs", ">=", most)
    .execute();
  return new Set(rows.map(({ payer }) => payer));
}

/** A payer is named once for each of its runs. */
export async function countFreeRuns(db: Database, payers: string[], now: Date): Promise<void> {
  if (payers.length === 0) return;
  await sql`
    insert into free_runs as f (payer, hour, runs)
    select payer, ${hourOf(now)}, count(*) from unnest(${payers}::text[]) payer group by payer order by payer
    on conflict (payer, hour) do update set runs = f.runs + excluded.runs
  `.execute(db);
}

export async function forgetFreeRuns(db: Database, now: Date): Promise<void> {
  await db.deleteFrom("free_runs").where("hour", "<", hourOf(now)).execute();
}
