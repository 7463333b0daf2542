import type { Refusal } from "@/lib/accounts/refusals";
import type { Runtime } from "../../runtime/runtime";
import { addAccount } from "./create-account";
import { passwordMatches } from "./passwords";
import { emailSchema, passwordSchema } from "./schemas";
import { type Device, startSession } from "./sessions";
import { countingGuess } from "./throttle";
import { userByEmail } from "./users";
import { lockUser } from "./workspaces";

export type SignIn = { sessionId: string } | { refusal: Refusal };

/** An unknown address and a wrong password take the same steps and get the same answer. */
export async function signInWithPassword(
  { db, now }: Runtime,
  given: { email?: unknown; password?: unknown },
  device: Device,
): Promise<SignIn> {
  const { data: email } = emailSchema.safeParse(given.email);
  const { data: password } = passwordSchema.safeParse(given.password);
  if (!email || !password) return { refusal: "credentials" };
  const user = await userByEmail(db, email);
  const right = await countingGuess(db, email, device.address, () => passwordMatches(password, user?.password_hash));
  if (!right || !user) return { refusal: "credentials" };
  return db.transaction().execute(async (transaction): Promise<SignIn> => {
    // A reset that came while the hash was being computed has to shut this sign-in out too.
    if ((await lockUser(transaction, user.id))?.password_hash !== user.password_hash) return { refusal: "credentials" };
    return { sessionId: await startSession(transaction, user.id, device, now()) };
  });
}

/** Joins an existing account only when both GitHub and that account have proved the address. */
export function signInWithGitHub(
  { db, now }: Runtime,
  { id, verifiedEmail }: { id: string; verifiedEmail: unknown },
  device: Device,
): Promise<SignIn> {
  return db.transaction().execute(async (transaction): Promise<SignIn> => {
    const admit = async (userId: string) => ({ sessionId: await startSession(transaction, userId, device, now()) });
    const known = await transaction.selectFrom("users").select("id").where("github_id", "=", id).executeTakeFirst();
    if (known) return admit(known.id);
    const { data: email } = emailSchema.safeParse(verifiedEmail);
    if (!email) return { refusal: "github-unverified" };
    const added = await addAccount(transaction, { email, confirmed_at: now(), github_id: id });
    if (added) return admit(added.userId);
    const user = await userByEmail(transaction, email);
    if (!user?.confirmed_at) return { refusal: "github-unconfirmed" };
    if (user.github_id && user.github_id !== id) return { refusal: "github-taken" };
    await transaction.updateTable("users").set({ github_id: id }).where("id", "=", user.id).execute();
    return admit(user.id);
  });
}
