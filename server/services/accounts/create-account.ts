import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import type { Runtime } from "../../runtime/runtime";
import { hashPassword } from "./passwords";
import { addWorkspace } from "./workspaces";

export interface Account {
  userId: string;
  workspaceId: string;
}

interface NewUser {
  email: string;
  confirmed_at: Date | null;
  password_hash?: string;
  github_id?: string;
}

/** A person and a workspace of their own. Undefined when the address is taken. */
export async function addAccount(transaction: Database, user: NewUser): Promise<Account | undefined> {
  const added = await transaction
    .insertInto("users")
    .values(user)
    .onConflict((conflict) => conflict.doNothing())
    .returning("id")
    .executeTakeFirst();
  return added && { userId: added.id, workspaceId: await addWorkspace(transaction, added.id, user.email) };
}

/** `confirmed` is for an address that the operator vouches for. */
export async function createAccount(
  { db, now }: Pick<Runtime, "db" | "now">,
  { email, password, confirmed }: { email: string; password?: string; confirmed?: boolean },
): Promise<Account> {
  const user = {
    email: email.toLowerCase(),
    confirmed_at: confirmed ? now() : null,
    password_hash: password === undefined ? undefined : await hashPassword(password),
  };
  const account = await db.transaction().execute((transaction) => addAccount(transaction, user));
  if (!account) throw new Problem("conflict", "That address already has an account; sign in, or reset its password.");
  return account;
}
