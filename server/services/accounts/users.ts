import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import type { Person } from "../access";
import type { Context } from "../use-case";
import { passwordMatches } from "./passwords";
import { countingGuess } from "./throttle";

export const userByEmail = (db: Database, email: string) =>
  db.selectFrom("users").selectAll().where("email", "=", email).executeTakeFirst();

export const accountGone = () => new Problem("unauthenticated", "That account has been deleted.");

export const userOf = (db: Database, { userId }: Person) =>
  db.selectFrom("users").selectAll().where("id", "=", userId).executeTakeFirstOrThrow(accountGone);

/** For what a browser that was left signed in must not be enough to do. */
export async function demandPassword(
  { runtime, caller }: Context,
  user: { email: string; password_hash: string | null },
  password: string,
): Promise<void> {
  const guess = () => passwordMatches(password, user.password_hash);
  if (!(await countingGuess(runtime.db, user.email, caller.address, guess)))
    throw new Problem("bad-input", "That is not the account's present password.");
}
