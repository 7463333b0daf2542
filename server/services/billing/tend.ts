import { sql } from "kysely";
import { messageOf } from "@/lib/errors";
import { sendOwed } from "../../billing/stripe/outbox";
import { type Biller, withCustomer } from "./dealings";
import { syncWorkspace } from "./sync";

/** A pass starts every minute, and passes must not pile up while Stripe is slow. */
const PASS_MS = 40_000;

/**
 * Sends usage that is ten minutes old, or all of it as a period ends, and looks again at subscriptions that a lost
 * webhook or the end of a grace period may have changed.
 */
export async function tendStripe(biller: Biller): Promise<void> {
  if (!biller.settings.stripe) return;
  const now = sql`${biller.now()}::timestamptz`;
  const { rows } = await sql<{ workspace_id: string; stale: boolean | null }>`
    select workspace_id, stale from stripe_customers c,
      lateral (select least(period_end, ends_at) as edge) e,
      lateral (
        select synced_at < ${now} - interval '6 hours'
          or grace_until <= ${now} and synced_at < grace_until
          or gave_plan and edge <= ${now} and synced_at < greatest(edge, ${now} - interval '5 minutes') as stale
      ) s
    where stale
      or exists (select from stripe_batches b where b.workspace_id = c.workspace_id and state = 'waiting')
      or (select at <= ${now} - interval '10 minutes' or edge <= ${now} + interval '15 minutes' from ledger
          where ledger.workspace_id = c.workspace_id and id > batched_through order by id limit 1)
    order by random()
  `.execute(biller.db);
  const deadline = Date.now() + PASS_MS;
  for (const { workspace_id: workspaceId, stale } of rows) {
    if (Date.now() > deadline) return;
    const note = (error: unknown) => biller.log.warn({ workspaceId, reason: messageOf(error) }, "billing has to wait");
    await withCustomer(
      biller,
      workspaceId,
      async (dealings, customer) => customer && sendOwed(dealings, customer),
    ).catch(note);
    if (stale) await syncWorkspace(biller, workspaceId).catch(note);
  }
}
