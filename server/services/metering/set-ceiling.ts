import { z } from "zod";
import { formatMicros, MAX_CEILING } from "@/lib/prices";
import { reassessed } from "../../billing/ledger/account";
import { changeAccount } from "../../billing/ledger/accounts";
import { NOTHING } from "../accounts/schemas";
import { defineUseCase } from "../use-case";

export const ceilingSchema = z
  .number()
  .int()
  .min(0, "must not be negative")
  .max(MAX_CEILING, `may be ${formatMicros(MAX_CEILING)} at most`)
  .nullable();

export const setCeiling = defineUseCase({
  name: "setCeiling",
  description: "Set the most that the workspace may run up on the meter in a period, beyond its allowance and credits.",
  effect: "writes",
  access: "owner",
  input: z.object({ ceiling: ceilingSchema.describe("In micro-dollars; null for the default.") }),
  output: NOTHING,
  async handler({ ceiling }, { runtime: { db, now }, actor }) {
    await db
      .transaction()
      .execute((transaction) =>
        changeAccount(transaction, actor.workspaceId, now(), (account) => reassessed({ ...account, ceiling })),
      );
    return {};
  },
});
