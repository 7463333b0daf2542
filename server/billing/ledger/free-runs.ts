import { sql } from "kysely";
import type { Database } from "@/db/client";
import { PLAN_PRICES } from "@/lib/prices";
import { readAccount } from "./accounts";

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

/** A meter that nobody is billed for, as on a plan that the operator granted, leaves nothing to get out of paying. */
export async function isSparedCap(db: Database, workspaceId: string, now: Date): Promise<boolean> {
  const { plan, subscribed } = await readAccount(db, workspaceId, now);
  return PLAN_PRICES[plan].metered && !subscribed;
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
