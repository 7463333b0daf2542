import type { Database } from "@/db/client";
import { reassessed } from "./account";
import { changeAccount } from "./accounts";

/** Once for each reference, however often it is called. Credits do not expire. */
export function grantCredits(
  transaction: Database,
  workspaceId: string,
  micros: number,
  reference: string,
  now = new Date(),
): Promise<void> {
  return changeAccount(transaction, workspaceId, now, async (account) => {
    const nothing = { runs: 0, allowance: 0, meter: 0, owed: false };
    const entry = await transaction
      .insertInto("ledger")
      .values({ ...nothing, at: now, workspace_id: workspaceId, kind: "credit", credits: -micros, reference })
      .onConflict((conflict) => conflict.doNothing())
      .returning("id")
      .executeTakeFirst();
    return entry ? reassessed({ ...account, credits: account.credits + micros }) : account;
  });
}
