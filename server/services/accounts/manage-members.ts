import { z } from "zod";
import type { Database } from "@/db/client";
import type { Role } from "@/lib/accounts/rules";
import { Problem } from "@/lib/errors";
import { defineUseCase } from "../use-case";
import { NOTHING, roleSchema } from "./schemas";
import { asOwner, lockWorkspace, workspacesOf } from "./workspaces";

const userIdSchema = z.uuid().describe("The member.");

/** A null role removes them. The workspace must be locked. */
async function moveMember(transaction: Database, workspaceId: string, userId: string, role: Role | null) {
  const membership = (await workspacesOf(transaction, userId)).find(({ id }) => id === workspaceId);
  if (!membership) throw new Problem("not-found", "This workspace has no such member.");
  if (role !== "owner") {
    if (membership.onlyOwner) throw new Problem("conflict", "A workspace needs an owner; make someone else one first.");
    await transaction
      .deleteFrom("invitations")
      .where("workspace_id", "=", workspaceId)
      .where("created_by", "=", userId)
      .execute();
  }
  const member = { workspace_id: workspaceId, user_id: userId };
  if (role)
    await transaction
      .updateTable("members")
      .set({ role })
      .where(({ and }) => and(member))
      .execute();
  else
    await transaction
      .deleteFrom("members")
      .where(({ and }) => and(member))
      .execute();
  return {};
}

export const listMembers = defineUseCase({
  name: "listMembers",
  description: "List the workspace's members, the earliest first.",
  effect: "reads",
  access: "person",
  input: NOTHING,
  output: z.array(z.object({ userId: z.string(), email: z.string(), role: roleSchema, you: z.boolean() })),
  async handler(_input, { runtime, actor }) {
    const rows = await runtime.db
      .selectFrom("members")
      .innerJoin("users", "users.id", "user_id")
      .select(["user_id as userId", "email", "role"])
      .where("workspace_id", "=", actor.workspaceId)
      .orderBy("members.created_at")
      .execute();
    return rows.map((row) => ({ ...row, you: row.userId === actor.userId }));
  },
});

export const setMemberRole = defineUseCase({
  name: "setMemberRole",
  description: "Make someone an owner or a member. The last owner stays one.",
  effect: "writes",
  access: "owner",
  input: z.object({ userId: userIdSchema, role: roleSchema }),
  output: NOTHING,
  handler: ({ userId, role }, { runtime, actor }) =>
    asOwner(runtime.db, actor, (transaction) => moveMember(transaction, actor.workspaceId, userId, role)),
});

export const removeMember = defineUseCase({
  name: "removeMember",
  description: "Remove someone from the workspace, with the API keys and invitations that they made.",
  effect: "deletes",
  access: "owner",
  input: z.object({ userId: userIdSchema }),
  output: NOTHING,
  handler: ({ userId }, { runtime, actor }) =>
    asOwner(runtime.db, actor, (transaction) => moveMember(transaction, actor.workspaceId, userId, null)),
});

export const leaveWorkspace = defineUseCase({
  name: "leaveWorkspace",
  description: "Leave a workspace, unless you are its last owner. The API keys that you made there stop working.",
  effect: "deletes",
  access: "person",
  input: z.object({ workspaceId: z.uuid().describe("Named, since another tab may have opened a different one.") }),
  output: NOTHING,
  handler: ({ workspaceId }, { runtime, actor }) =>
    runtime.db.transaction().execute(async (transaction) => {
      await lockWorkspace(transaction, workspaceId);
      return moveMember(transaction, workspaceId, actor.userId, null);
    }),
});
