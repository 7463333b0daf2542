import { sql } from "kysely";
import type { Database } from "@/db/client";
import { type Account, NEW_PERIOD, reassessed, restarted } from "./account";
import { changeAccount } from "./accounts";

async function usedSince(transaction: Database, workspaceId: string, start: Date) {
  const { rows } = await sql<Pick<Account, "allowance_used" | "credits_used" | "meter_used">>`
    select coalesce(sum(allowance), 0)::float8 as allowance_used, coalesce(sum(credits), 0)::float8 as credits_used,
      coalesce(sum(meter) filter (where owed), 0)::float8 as meter_used
    from ledger where workspace_id = ${workspaceId} and at >= ${start} and kind <> 'credit'
  `.execute(transaction);
  return rows[0];
}

/**
 * Sets the subscription's present period, or with null says that there is no subscription. Only while there is one is
 * the meter owed to Stripe. It may be repeated, and comes after any change of plan in the same transaction.
 */
export function setPeriod(
  transaction: Database,
  workspaceId: string,
  period: { start: Date; end: Date } | null,
  now = new Date(),
): Promise<void> {
  return changeAccount(transaction, workspaceId, now, async (account) => {
    if (!period) return account.subscribed ? restarted({ ...account, subscribed: false }, now) : account;
    // Late word of a period that has ended must not undo the turn of the month.
    if (account.subscribed && period.end <= account.period_start) return account;
    const next = { ...account, subscribed: true, period_start: period.start, period_end: period.end };
    if (account.subscribed && +period.start === +account.period_start) return next;
    return reassessed({ ...next, ...NEW_PERIOD, ...(await usedSince(transaction, workspaceId, period.start)) });
  });
}
