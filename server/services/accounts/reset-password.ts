import { z } from "zod";
import { Problem } from "@/lib/errors";
import { endBillingOf } from "../billing/end-billing";
import { defineUseCase } from "../use-case";
import { addAccount } from "./create-account";
import { removeAccount } from "./delete-account";
import { deadLink, holderOf, mailerOf, mailLink, spendLink } from "./links";
import { hashPassword } from "./passwords";
import { emailSchema, NOTHING, newPasswordSchema, tokenSchema } from "./schemas";
import { throttle } from "./throttle";
import { userByEmail } from "./users";

export const requestReset = defineUseCase({
  name: "requestReset",
  description: "Mail a link that resets the password, if the address has an account.",
  effect: "writes",
  access: "anyone",
  input: z.object({ email: emailSchema }),
  output: NOTHING,
  async handler({ email }, { runtime, caller }) {
    mailerOf(runtime, "reset");
    await throttle(runtime.db, "reset", caller.address, 10);
    // Not awaited, so that neither the answer nor its time tells whether the account exists.
    runtime.background.add(userByEmail(runtime.db, email).then((user) => user && mailLink(runtime, user, "reset")));
    return {};
  },
});

export const getReset = defineUseCase({
  name: "getReset",
  description: "Say whose password a link resets, without spending it. Null for a link that does not work.",
  effect: "reads",
  access: "anyone",
  input: z.object({ token: tokenSchema }),
  output: z.object({ email: z.string(), confirmed: z.boolean() }).nullable(),
  async handler({ token }, { runtime }) {
    const user = await holderOf(runtime.db, token, "reset", runtime.now());
    return user ? { email: user.email, confirmed: user.confirmed_at !== null } : null;
  },
});

export const resetPassword = defineUseCase({
  name: "resetPassword",
  description: "Set a password with a reset link, which also confirms the address and signs every browser out.",
  effect: "writes",
  access: "anyone",
  input: z.object({
    token: tokenSchema,
    password: newPasswordSchema,
    mine: z
      .boolean()
      .optional()
      .describe("For an unconfirmed account: whether you created it. If not, an empty one replaces it."),
  }),
  output: NOTHING,
  async handler({ token, password, mine }, { runtime }) {
    const { db, now } = runtime;
    const holder = await holderOf(db, token, "reset", now());
    if (!holder) throw deadLink();
    if (!holder.confirmed_at && mine === false) await endBillingOf(runtime, holder.id);
    const password_hash = await hashPassword(password);
    await db.transaction().execute(async (transaction) => {
      const { id, email, confirmed_at } = await spendLink(transaction, token, "reset", now());
      if (!confirmed_at && mine === undefined)
        throw new Problem("bad-input", "This account never confirmed its address; say whether you created it.");
      const proved = { password_hash, confirmed_at: confirmed_at ?? now() };
      if (confirmed_at || mine) {
        await transaction.updateTable("users").set(proved).where("id", "=", id).execute();
        await transaction.deleteFrom("sessions").where("user_id", "=", id).execute();
      } else {
        // Whoever took the address may have left keys, fellow owners or webhooks behind.
        await removeAccount(transaction, id);
        await addAccount(transaction, { email, ...proved });
      }
    });
    return {};
  },
});
