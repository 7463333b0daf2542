import { sql } from "kysely";
import type { Database } from "@/db/client";
import { PRICES, type WorkKind } from "@/lib/prices";
import { draw, totalOf } from "./account";
import { lockAccounts, savingAccounts } from "./accounts";
import { addToKey, keyBudget } from "./keys";

/** A run that has ended. */
export interface Use {
  workspaceId: string;
  kind: WorkKind;
  /** It holds this kind's price for the run. */
  reservation?: string;
  /** Otherwise its reservation is only released. */
  isCharged: boolean;
  monitorId?: string;
}

/** For a run on request. */
export interface Asked {
  keyId: string | null;
  receiptId: string;
}

function byWorkspaceAndKind(uses: Use[]): [Use, ...Use[]][] {
  const groups = new Map<string, [Use, ...Use[]]>();
  for (const use of uses) {
    const name = use.workspaceId + use.kind;
    if (!groups.get(name)?.push(use)) groups.set(name, [use]);
  }
  return [...groups.values()];
}

function releasedBy(uses: Use[]) {
  const released = new Map<string, number>();
  for (const { reservation, kind } of uses)
    if (reservation) released.set(reservation, (released.get(reservation) ?? 0) + PRICES[kind].micros);
  return [...released].map(([id, micros]) => ({ id, micros }));
}

/**
 * Enters runs in the transaction that stores them, one entry for each workspace and kind, and frees what was reserved
 * for them. The limits are applied again here: if one was lowered during a run, or its reservation lapsed, the excess
 * is Assay's loss.
 */
export async function commit(transaction: Database, uses: Use[], now: Date, asked?: Asked): Promise<void> {
  if (uses.length === 0) return;
  const keyId = asked?.keyId ?? null;
  const accounts = await lockAccounts(transaction, [...new Set(uses.map(({ workspaceId }) => workspaceId))], now);
  const key = await keyBudget(transaction, keyId);
  const entries = [];
  for (const runs of byWorkspaceAndKind(uses.filter(({ isCharged }) => isCharged))) {
    const [{ workspaceId, kind, monitorId }] = runs;
    const account = accounts.get(workspaceId);
    if (!account) continue;
    const drawn = draw(account, Math.min(runs.length * PRICES[kind].micros, key.roomIn(account)));
    if (keyId) await addToKey(transaction, keyId, account.period_start, totalOf(drawn));
    entries.push({
      ...drawn,
      // Another process's clock may have turned the month already.
      at: now < account.period_start ? account.period_start : now,
      workspace_id: workspaceId,
      kind,
      runs: runs.length,
      owed: account.subscribed,
      ...(runs.length > 1 && monitorId ? { monitor_ids: runs.map((run) => run.monitorId) } : { monitor_id: monitorId }),
    });
  }

  const columns = sql`at, workspace_id, kind, runs, allowance, credits, meter, owed, monitor_id, monitor_ids`;
  await sql`
    with saved as (${savingAccounts(accounts.values())}), released as (
      select id, micros from json_populate_recordset(null::reservations, ${JSON.stringify(releasedBy(uses))})
    ), emptied as (
      delete from reservations r using released where r.id = released.id and r.micros <= released.micros
    ), lessened as (
      update reservations r set micros = r.micros - released.micros
      from released where r.id = released.id and r.micros > released.micros
    )
    insert into ledger (${columns}, key_id, reference)
    select ${columns}, ${keyId}, ${asked?.receiptId ?? null}
    from json_populate_recordset(null::ledger, ${JSON.stringify(entries)})
  `.execute(transaction);
}
