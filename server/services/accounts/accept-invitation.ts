import { z } from "zod";
import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import { defineUseCase } from "../use-case";
import { deadLink } from "./links";
import { NOTHING, roleSchema, tokenSchema } from "./schemas";
import { hashOf } from "./tokens";
import { accountGone } from "./users";
import { lockUser, lockWorkspace, openWorkspace } from "./workspaces";

const invitationOf = (db: Database, token: string, now: Date) =>
  db
    .selectFrom("invitations")
    .innerJoin("workspaces", "workspaces.id", "workspace_id")
    .select(["workspace_id", "name", "email", "role"])
    .where("hash", "=", hashOf(token))
    .where("expires_at", ">", now)
    .executeTakeFirst();

export const getInvitation = defineUseCase({
  name: "getInvitation",
  description: "Say what an invitation's link offers, without spending it. Null for a link that does not work.",
  effect: "reads",
  access: "anyone",
  input: z.object({ token: tokenSchema }),
  output: z.object({ workspace: z.string(), email: z.string(), role: roleSchema }).nullable(),
  async handler({ token }, { runtime }) {
    const found = await invitationOf(runtime.db, token, runtime.now());
    return found ? { workspace: found.name, email: found.email, role: found.role } : null;
  },
});

/** An account's address alone never admits it. Nor does this confirm the address: the inviter may have seen the link. */
export const acceptInvitation = defineUseCase({
  name: "acceptInvitation",
  description: "Join a workspace with the link of an invitation to your address, and open it.",
  effect: "writes",
  access: "person",
  input: z.object({ token: tokenSchema }),
  output: NOTHING,
  handler: ({ token }, { runtime: { db, now }, actor }) =>
    db.transaction().execute(async (transaction) => {
      const user = await lockUser(transaction, actor.userId);
      if (!user) throw accountGone();
      const invitation = await invitationOf(transaction, token, now());
      if (!invitation) throw deadLink();
      const { workspace_id, email, role } = invitation;
      if (email !== user.email) throw new Problem("forbidden", `That invitation is for ${email}; sign in as them.`);
      await lockWorkspace(transaction, workspace_id);
      await transaction
        .deleteFrom("invitations")
        .where("hash", "=", hashOf(token))
        .returning("id")
        .executeTakeFirstOrThrow(deadLink);
      await transaction.insertInto("members").values({ workspace_id, user_id: user.id, role }).execute();
      await openWorkspace(transaction, actor, workspace_id);
      return {};
    }),
});
