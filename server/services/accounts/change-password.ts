import { z } from "zod";
import { Problem } from "@/lib/errors";
import { defineUseCase } from "../use-case";
import { dropLinks } from "./links";
import { hashPassword } from "./passwords";
import { NOTHING, newPasswordSchema, passwordSchema } from "./schemas";
import { demandPassword, userOf } from "./users";
import { lockUser } from "./workspaces";

export const changePassword = defineUseCase({
  name: "changePassword",
  description: "Change your password, which signs every other browser out.",
  effect: "writes",
  access: "person",
  input: z.object({ present: passwordSchema, password: newPasswordSchema }),
  output: NOTHING,
  async handler({ present, password }, context) {
    const { runtime, actor } = context;
    const user = await userOf(runtime.db, actor);
    await demandPassword(context, user, present);
    const password_hash = await hashPassword(password);
    await runtime.db.transaction().execute(async (transaction) => {
      if ((await lockUser(transaction, user.id))?.password_hash !== user.password_hash)
        throw new Problem("conflict", "The password has just been changed elsewhere.");
      await transaction.updateTable("users").set({ password_hash }).where("id", "=", user.id).execute();
      await transaction
        .deleteFrom("sessions")
        .where("user_id", "=", user.id)
        .where("id", "!=", actor.sessionId)
        .execute();
      await dropLinks(transaction, user.id, "reset");
    });
    return {};
  },
});
