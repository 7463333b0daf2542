import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import type { Database } from "@/db/client";
import { secondsFromNow } from "@/db/time";
import { type Account, roomOf, STOPPED } from "./account";
import { lockAccounts, savingAccounts } from "./accounts";
import { keyBudget } from "./keys";

/** A reservation that is not renewed for this long belongs to a process that died, and holds nothing. */
const LEASE_SECONDS = 15;

export interface Wish {
  workspaceId: string;
  micros: number;
}

/** `isHeld` when there would be room but for runs under way. */
export interface Refusal {
  account: Account;
  keyCeiling?: number;
  isHeld: boolean;
}

/** A statement of its own, because the one that waited for the lock cannot see what its last holder reserved. */
async function heldIn(transaction: Database, workspaceIds: string[], keyId: string | null) {
  const { rows } = await sql<{ workspace_id: string; total: number; by_key: number }>`
    select workspace_id, sum(micros)::float8 as total, coalesce(sum(micros) filter (where key_id = ${keyId}), 0)::float8 as by_key
    from reservations where workspace_id = any(${workspaceIds}::uuid[]) and expires_at > now() group by workspace_id
  `.execute(transaction);
  return new Map(rows.map((row) => [row.workspace_id, row]));
}

/**
 * Holds money for each wish that fits, in order, with the same few statements for any number of them. Gives each a
 * refusal or a reservation's id, which a workspace's wishes share; or nothing, if its workspace has been deleted.
 */
export async function reserve(
  transaction: Database,
  wishes: Wish[],
  now: Date,
  keyId: string | null = null,
): Promise<(string | Refusal | undefined)[]> {
  const workspaceIds = [...new Set(wishes.map(({ workspaceId }) => workspaceId))];
  const accounts = await lockAccounts(transaction, workspaceIds, now);
  const held = await heldIn(transaction, workspaceIds, keyId);
  const key = await keyBudget(transaction, keyId);
  const made = new Map<string, { id: string; workspace_id: string; micros: number }>();

  const answers = wishes.map(({ workspaceId, micros }) => {
    const account = accounts.get(workspaceId);
    if (!account) return undefined;
    const reservation = made.get(workspaceId) ?? { id: randomUUID(), workspace_id: workspaceId, micros: 0 };
    const { total = 0, by_key = 0 } = held.get(workspaceId) ?? {};
    const [room, keyRoom, wanted] = [roomOf(account), key.roomIn(account), reservation.micros + micros];
    if (micros > room) {
      account.level = STOPPED;
      return { account, isHeld: false };
    }
    if (wanted + by_key > keyRoom) return { account, keyCeiling: key.ceiling, isHeld: micros <= keyRoom };
    if (wanted + total > room) return { account, isHeld: true };
    made.set(workspaceId, { ...reservation, micros: wanted });
    return reservation.id;
  });

  await sql`
    with saved as (${savingAccounts(accounts.values())})
    insert into reservations (id, workspace_id, key_id, micros, expires_at)
    select id, workspace_id, ${keyId}, micros, ${secondsFromNow(LEASE_SECONDS)}
    from json_populate_recordset(null::reservations, ${JSON.stringify([...made.values()])})
  `.execute(transaction);
  return answers;
}

/** One that has lapsed stays so, since its money may have been promised to another. */
export async function renewReservations(db: Database, ids: string[], seconds = LEASE_SECONDS): Promise<void> {
  if (ids.length === 0) return;
  await sql`
    update reservations set expires_at = ${secondsFromNow(seconds)} where id = any(array(
      select id from reservations where id = any(${ids}::uuid[]) and expires_at > now() for no key update skip locked
    ))
  `.execute(db);
}

export async function release(db: Database, id: string): Promise<void> {
  await db.deleteFrom("reservations").where("id", "=", id).execute();
}

export async function forgetLapsedReservations(db: Database): Promise<void> {
  await sql`
    delete from reservations where id = any(array(select id from reservations where expires_at <= now() for update skip locked))
  `.execute(db);
}
