import { sql } from "kysely";
import type { Database } from "@/db/client";

/** A deleted workspace's books stay only if some of its usage was for Stripe. */
export async function eraseUnbilled(db: Database): Promise<void> {
  await sql`
    with gone as (
      delete from billing_accounts a where not exists (select from workspaces where id = a.workspace_id)
        and not exists (select from ledger where workspace_id = a.workspace_id and owed and meter > 0)
      returning workspace_id
    ), counts as (
      delete from free_runs using gone where payer like '% ' || workspace_id
    )
    delete from ledger where workspace_id = any(array(select workspace_id from gone))
  `.execute(db);
}
