import { z } from "zod";
import { Problem } from "@/lib/errors";
import { defineUseCase } from "../use-case";
import { mailLink, spendLink } from "./links";
import { NOTHING, tokenSchema } from "./schemas";
import { userOf } from "./users";

export const requestConfirmation = defineUseCase({
  name: "requestConfirmation",
  description: "Mail another link that confirms your address.",
  effect: "writes",
  access: "person",
  input: NOTHING,
  output: NOTHING,
  async handler(_input, { runtime, actor }) {
    const user = await userOf(runtime.db, actor);
    if (user.confirmed_at) throw new Problem("conflict", "Your address is already confirmed.");
    if (await mailLink(runtime, user, "confirm")) return {};
    throw new Problem("rate-limited", "Several links were sent in the last hour; any of them will do.");
  },
});

/** The link alone is not enough: a stranger may have signed up with the address, and its owner may click. */
export const confirmAddress = defineUseCase({
  name: "confirmAddress",
  description: "Confirm your address with the link that was sent to it.",
  effect: "writes",
  access: "person",
  input: z.object({ token: tokenSchema }),
  output: NOTHING,
  handler: ({ token }, { runtime: { db, now }, actor }) =>
    db.transaction().execute(async (transaction) => {
      const { id } = await spendLink(transaction, token, "confirm", now());
      if (id !== actor.userId) throw new Problem("forbidden", "That link is for another account; sign in to that one.");
      await transaction.updateTable("users").set({ confirmed_at: now() }).where("id", "=", id).execute();
      return {};
    }),
});
