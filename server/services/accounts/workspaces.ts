import type { Database } from "@/db/client";

export async function addWorkspace(transaction: Database, userId: string, email: string): Promise<string> {
  const { id } = await transaction
    .insertInto("workspaces")
    .values({ name: `${email.slice(0, email.indexOf("@")).slice(0, 64)}'s workspace` })
    .returning("id")
    .executeTakeFirstOrThrow();
  await transaction.insertInto("members").values({ workspace_id: id, user_id: userId, role: "owner" }).execute();
  return id;
}

/** Makes changes to one person take turns. Take it before any workspace's lock. */
export const lockUser = (transaction: Database, userId: string) =>
  transaction.selectFrom("users").selectAll().where("id", "=", userId).forNoKeyUpdate().executeTakeFirst();

/**
 * The workspace that a person last opened, or the first that they came to own. Someone who has none is given one.
 * Undefined when the account is gone.
 */
export async function workspaceOf(transaction: Database, userId: string, which: "latest" | "own") {
  const user = await lockUser(transaction, userId);
  if (!user) return undefined;
  const all = transaction.selectFrom("members").select("workspace_id").where("user_id", "=", userId).limit(1);
  const chosen =
    which === "latest" ? all.orderBy("opened_at", "desc") : all.where("role", "=", "owner").orderBy("created_at");
  return (await chosen.executeTakeFirst())?.workspace_id ?? addWorkspace(transaction, userId, user.email);
}
