import { z } from "zod";
import { INVITATION_DAYS } from "@/lib/accounts/rules";
import { Problem } from "@/lib/errors";
import type { Runtime } from "../../runtime/runtime";
import { defineUseCase } from "../use-case";
import { emailSchema, NOTHING, roleSchema } from "./schemas";
import { throttle } from "./throttle";
import { DAY_MS, later, newToken } from "./tokens";
import { userOf } from "./users";
import { asOwner } from "./workspaces";

/** The workspace's name is left out, or anyone could have us mail a sentence of theirs to any address. */
async function mailInvitation({ sendMail, log }: Runtime, from: string, to: string, link: string): Promise<boolean> {
  if (!sendMail) return false;
  const text = `${from} invites you to a workspace on Assay. To join, open this link within ${INVITATION_DAYS} days:\n\n${link}\n`;
  try {
    await sendMail({ to, subject: "You are invited to a workspace on Assay", text });
    return true;
  } catch (err) {
    log.warn({ err }, "an invitation was not sent");
    return false;
  }
}

export const inviteMember = defineUseCase({
  name: "inviteMember",
  description: "Invite someone to the workspace. Inviting an address again replaces its link.",
  effect: "writes",
  access: "owner",
  input: z.object({ email: emailSchema, role: roleSchema }),
  output: z.object({ link: z.string().nullable().describe("For you to pass on. Null when it was mailed.") }),
  async handler({ email, role }, { runtime, actor }) {
    const { db, now, settings } = runtime;
    await throttle(db, "invite", actor.userId, 10);
    const { token, hash } = newToken();
    await asOwner(db, actor, async (transaction) => {
      const member = await transaction
        .selectFrom("members")
        .innerJoin("users", "users.id", "user_id")
        .select("role")
        .where("workspace_id", "=", actor.workspaceId)
        .where("email", "=", email)
        .executeTakeFirst();
      if (member) throw new Problem("conflict", `${email} already belongs to this workspace.`);
      await transaction
        .deleteFrom("invitations")
        .where("workspace_id", "=", actor.workspaceId)
        .where("expires_at", "<=", now())
        .execute();
      const terms = { role, hash, created_by: actor.userId, expires_at: later(now(), INVITATION_DAYS * DAY_MS) };
      await transaction
        .insertInto("invitations")
        .values({ workspace_id: actor.workspaceId, email, ...terms })
        .onConflict((conflict) => conflict.columns(["workspace_id", "email"]).doUpdateSet(terms))
        .execute();
    });
    const link = `${settings.url}/invite/${token}`;
    const inviter = await userOf(db, actor);
    // No mail goes out in the name of an address that has not been confirmed.
    const mailed = inviter.confirmed_at && (await mailInvitation(runtime, inviter.email, email, link));
    return { link: mailed ? null : link };
  },
});

export const listInvitations = defineUseCase({
  name: "listInvitations",
  description: "List the workspace's invitations that can still be accepted.",
  effect: "reads",
  access: "owner",
  input: NOTHING,
  output: z.array(z.object({ id: z.string(), email: z.string(), role: roleSchema, expiresAt: z.string() })),
  async handler(_input, { runtime, actor }) {
    const rows = await runtime.db
      .selectFrom("invitations")
      .select(["id", "email", "role", "expires_at"])
      .where("workspace_id", "=", actor.workspaceId)
      .where("expires_at", ">", runtime.now())
      .orderBy("expires_at")
      .execute();
    return rows.map(({ expires_at, ...row }) => ({ ...row, expiresAt: expires_at.toISOString() }));
  },
});

export const revokeInvitation = defineUseCase({
  name: "revokeInvitation",
  description: "Withdraw an invitation.",
  effect: "deletes",
  access: "owner",
  input: z.object({ invitationId: z.uuid().describe("The invitation.") }),
  output: NOTHING,
  async handler({ invitationId }, { runtime, actor }) {
    await runtime.db
      .deleteFrom("invitations")
      .where("id", "=", invitationId)
      .where("workspace_id", "=", actor.workspaceId)
      .returning("id")
      .executeTakeFirstOrThrow(() => new Problem("not-found", "This workspace has no such invitation."));
    return {};
  },
});
