import { sql } from "kysely";
import type { Database } from "@/db/client";
import type { Account } from "./account";

/** What a key has spent in the account's present period, from whichever source it was drawn. */
export const spentBy = (key: { spent: string; spent_since: Date | null }, { period_start }: Account): number =>
  Number(key.spent_since) === +period_start ? Number(key.spent) : 0;

/** Read it under its account's lock. With no key, or a revoked one, there is no limit but the account's. */
export async function keyBudget(transaction: Database, keyId: string | null) {
  const keys = transaction.selectFrom("api_keys").select(["ceiling", "spent", "spent_since"]);
  const key = keyId === null ? undefined : await keys.where("id", "=", keyId).executeTakeFirst();
  const ceiling = Number(key?.ceiling ?? Number.POSITIVE_INFINITY);
  return { ceiling, roomIn: (account: Account) => Math.max(0, ceiling - (key ? spentBy(key, account) : 0)) };
}

export async function addToKey(transaction: Database, keyId: string, since: Date, micros: number): Promise<void> {
  await transaction
    .updateTable("api_keys")
    .set({ spent: sql`${micros} + case when spent_since = ${since} then spent else 0 end`, spent_since: since })
    .where("id", "=", keyId)
    .execute();
}
