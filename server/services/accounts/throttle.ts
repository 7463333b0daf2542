import type { Database } from "@/db/client";
import { type RateLimit, refund, spend } from "../rate-limits";
import { hashOf } from "./tokens";

const limit = (key: string, perMinute: number): RateLimit => ({
  key,
  perMinute,
  refusal: "There have been too many attempts",
});

/** For what a stranger may ask for, and what sends mail. */
export const throttle = (db: Database, what: string, who: string, perMinute: number) =>
  spend(db, limit(`${what} ${who}`, perMinute));

/**
 * Counts a guess at a password before it is made, and takes it back if it was right. The account's own limit spares
 * the addresses that it is signed in from, so that strangers cannot use it to keep its owner out.
 */
export async function countingGuess(db: Database, email: string, address: string, guess: () => Promise<boolean>) {
  const familiar = await db
    .selectFrom("sessions")
    .innerJoin("users", "users.id", "user_id")
    .select("address")
    .where("email", "=", email)
    .where("address", "=", address)
    .limit(1)
    .executeTakeFirst();
  const account = hashOf(email).toString("hex");
  // In this order, one address can use up only a part of the account's limit.
  const limits = [limit(`guess from ${address}`, 30), limit(`guess at ${account} from ${address}`, 5)];
  if (!familiar) limits.push(limit(`guess at ${account}`, 20));
  for (const each of limits) await spend(db, each);
  const right = await guess();
  if (right) for (const each of limits) await refund(db, each);
  return right;
}
