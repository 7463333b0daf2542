import { sql } from "kysely";
import { expect } from "vitest";
import type { Database } from "@/db/client";
import { PLAN_PRICES, PRICES } from "@/lib/prices";
import { commit } from "@/server/billing/ledger/commit";
import type { Runtime } from "@/server/runtime/runtime";

/** Enters grades, as if they had been run. `micros` is a whole number of them. */
export function spend({ db, now }: Runtime, workspaceId: string, micros: number): Promise<void> {
  const uses = Array(micros / PRICES.grade.micros).fill({ workspaceId, kind: "grade", isCharged: true });
  return db.transaction().execute((transaction) => commit(transaction, uses, now()));
}

/** Leaves a Pro workspace with nothing but a ceiling that fits this much. */
export async function leaveRoom(runtime: Runtime, { workspaceId, call }, micros: number): Promise<void> {
  await spend(runtime, workspaceId, PLAN_PRICES.pro.allowance);
  await call("setCeiling", { ceiling: micros });
}

/** Holds every account's totals to the sums of its entries, and gives what live reservations hold. */
export async function expectBalanced(db: Database): Promise<number> {
  const { rows } = await sql`
    select array[a.credits, allowance_used, credits_used, meter_used]::float8[] as totals, array[
      coalesce(-sum(l.credits), 0), coalesce(sum(allowance) filter (where present), 0),
      coalesce(sum(l.credits) filter (where present), 0), coalesce(sum(meter) filter (where present), 0)
    ]::float8[] as sums
    from billing_accounts a left join ledger l using (workspace_id),
      lateral (select at >= period_start and kind <> 'credit' as present) entry
    group by a.workspace_id
  `.execute(db);
  expect(rows.length).toBeGreaterThan(0);
  expect(rows.map(({ totals }) => totals)).toEqual(rows.map(({ sums }) => sums));
  const held = await db.selectFrom("reservations").select("micros").where("expires_at", ">", sql`now()`).execute();
  return held.reduce((sum, { micros }) => sum + Number(micros), 0);
}
