import { sql } from "kysely";
import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import type { Person } from "../access";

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

/** Makes changes to one workspace's members take turns, so that two owners cannot each remove the other. */
export const lockWorkspace = (transaction: Database, workspaceId: string) =>
  transaction.selectFrom("workspaces").selectAll().where("id", "=", workspaceId).forNoKeyUpdate().executeTakeFirst();

export const workspacesOf = (db: Database, userId: string) =>
  db
    .selectFrom("members")
    .innerJoin("workspaces", "workspaces.id", "workspace_id")
    .select(["id", "name", "plan", "role"])
    .select(
      sql<boolean>`role = 'owner' and not exists (
        select from members other
        where other.workspace_id = members.workspace_id and other.role = 'owner' and other.user_id <> members.user_id
      )`.as("onlyOwner"),
    )
    .where("user_id", "=", userId)
    .orderBy("members.created_at")
    .execute();

/** Other sign-ins of the same person stay where they are. */
export async function openWorkspace(db: Database, { userId, sessionId }: Person, workspaceId: string): Promise<void> {
  await db
    .updateTable("members")
    .set({ opened_at: sql`now()` })
    .where("workspace_id", "=", workspaceId)
    .where("user_id", "=", userId)
    .returning("role")
    .executeTakeFirstOrThrow(() => new Problem("not-found", "You are not a member of that workspace."));
  await db.updateTable("sessions").set({ workspace_id: workspaceId }).where("id", "=", sessionId).execute();
}

/** Runs a change under the workspace's lock, if its author still owns the workspace by then. */
export function asOwner<Result>(db: Database, actor: Person, change: (transaction: Database) => Promise<Result>) {
  return db.transaction().execute(async (transaction) => {
    await lockWorkspace(transaction, actor.workspaceId);
    await transaction
      .selectFrom("members")
      .select("role")
      .where("workspace_id", "=", actor.workspaceId)
      .where("user_id", "=", actor.userId)
      .where("role", "=", "owner")
      .executeTakeFirstOrThrow(() => new Problem("forbidden", "You no longer own this workspace."));
    return change(transaction);
  });
}
