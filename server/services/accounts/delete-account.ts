import { z } from "zod";
import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import { endBillingOf, refuseWhileSubscribed } from "../billing/end-billing";
import { defineUseCase } from "../use-case";
import { emailSchema, NOTHING, passwordSchema } from "./schemas";
import { demandPassword, userOf } from "./users";
import { lockUser, lockWorkspace, workspacesOf } from "./workspaces";

/** With the workspaces that would have no owner left. All that is in them goes by cascade. */
export async function removeAccount(transaction: Database, userId: string): Promise<void> {
  await lockUser(transaction, userId);
  const ids = (await workspacesOf(transaction, userId)).map(({ id }) => id);
  for (const id of ids.sort()) await lockWorkspace(transaction, id);
  for (const { id, onlyOwner } of await workspacesOf(transaction, userId)) {
    if (!onlyOwner) continue;
    await refuseWhileSubscribed(transaction, id);
    await transaction.deleteFrom("workspaces").where("id", "=", id).execute();
  }
  await transaction.deleteFrom("users").where("id", "=", userId).execute();
}

export const deleteAccount = defineUseCase({
  name: "deleteAccount",
  description: "Delete your account, and every workspace that only you own with all that is in it.",
  effect: "deletes",
  access: "person",
  input: z.object({
    email: emailSchema.describe("Your address, typed to show that you mean it."),
    password: passwordSchema.default("").describe("Your password, if the account has one."),
  }),
  output: NOTHING,
  async handler({ email, password }, context) {
    const { db } = context.runtime;
    const user = await userOf(db, context.actor);
    if (email !== user.email) throw new Problem("bad-input", "That is not this account's address.");
    if (user.password_hash) await demandPassword(context, user, password);
    await endBillingOf(context.runtime, user.id);
    await db.transaction().execute((transaction) => removeAccount(transaction, user.id));
    return {};
  },
});
