import { z } from "zod";
import { defineUseCase } from "../use-case";
import { createAccount } from "./create-account";
import { mailLink } from "./links";
import { emailSchema, NOTHING, newPasswordSchema } from "./schemas";
import { throttle } from "./throttle";

export const signUp = defineUseCase({
  name: "signUp",
  description: "Create an account with a workspace of its own, and mail a link that confirms its address.",
  effect: "writes",
  access: "anyone",
  input: z.object({ email: emailSchema, password: newPasswordSchema }),
  output: NOTHING,
  async handler({ email, password }, { runtime, caller }) {
    await throttle(runtime.db, "sign-up", caller.address, 30);
    const { userId } = await createAccount(runtime, { email, password });
    if (runtime.sendMail) runtime.background.add(mailLink(runtime, { id: userId, email }, "confirm"));
    return {};
  },
});
