import { z } from "zod";
import { type Account, BUDGET_STATES, levelOf } from "../../billing/ledger/account";
import { readAccount } from "../../billing/ledger/accounts";
import type { Settings } from "../../runtime/settings";
import { NOTHING } from "../accounts/schemas";
import { defineUseCase } from "../use-case";
import { stoppedText, warningText } from "./wording";

export const budgetSchema = z.object({
  state: z.enum(BUDGET_STATES),
  notice: z.string().nullable().describe("What a warning or a stop means, and what to do."),
});

export function budgetOf(account: Account, settings: Settings): z.output<typeof budgetSchema> {
  const state = BUDGET_STATES[Math.max(account.level, levelOf(account))] ?? "ok";
  return {
    state,
    notice: state === "ok" ? null : (state === "stopped" ? stoppedText : warningText)(account, settings),
  };
}

export const getBudget = defineUseCase({
  name: "getBudget",
  description: "Whether the workspace is near the end of what it may spend, or has reached it.",
  effect: "reads",
  access: "workspace",
  input: NOTHING,
  output: budgetSchema,
  handler: async (_input, { runtime: { db, now, settings }, actor }) =>
    budgetOf(await readAccount(db, actor.workspaceId, now()), settings),
});
