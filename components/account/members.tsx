"use client";

import { useRouter } from "next/navigation";
import { INVITATION_DAYS, type Role } from "@/lib/accounts/rules";
import { formatDate } from "@/lib/format";
import { api } from "@/lib/trpc-client";
import { CodeBlock } from "../ui/code-block";
import { Notice } from "../ui/notice";
import { ActionButton } from "./action-button";
import { ActionForm, EmailField, SelectField, TextField } from "./action-form";
import { Row, Rows } from "./row";
import type { Account, Answer } from "./types";

export const ROLE_TITLES: Record<Role, string> = { member: "Member", owner: "Owner" };

export function LeaveButton({ workspace: { id, name, onlyOwner } }: Pick<Account, "workspace">) {
  if (onlyOwner) return null;
  return (
    <ActionButton
      label="Leave"
      what={name}
      question={`Leave ${name}? The API keys that you made there stop working.`}
      act={() => api.leaveWorkspace.mutate({ workspaceId: id })}
    />
  );
}

export function MemberList({ members, workspace }: { members: Answer<"listMembers"> } & Pick<Account, "workspace">) {
  const owns = workspace.role === "owner";
  return (
    <Rows label="Members">
      {members.map(({ userId, email, role, you }) => {
        const other = role === "owner" ? "member" : "owner";
        return (
          <Row key={userId} title={email} tags={[ROLE_TITLES[role], you && "You"]}>
            {owns && !(you && workspace.onlyOwner) && (
              <ActionButton
                label={`Make ${other}`}
                what={`(${email})`}
                question={you ? "Stop being an owner? Only another owner can undo it." : undefined}
                act={() => api.setMemberRole.mutate({ userId, role: other })}
              />
            )}
            {you && <LeaveButton workspace={workspace} />}
            {owns && !you && (
              <ActionButton
                label="Remove"
                what={email}
                question={`Remove ${email}? The API keys that they made here stop working.`}
                act={() => api.removeMember.mutate({ userId })}
              />
            )}
          </Row>
        );
      })}
    </Rows>
  );
}

export function InviteForm() {
  const router = useRouter();
  async function act(value: (name: string) => string) {
    const email = value("email");
    const { link } = await api.inviteMember.mutate({ email, role: value("role") as Role });
    router.refresh();
    if (!link) return <Notice status="pass">The invitation was mailed to {email}.</Notice>;
    return (
      <Notice title={`Pass this link to ${email}`}>
        <p className="mb-2">No mail was sent. It is shown only now, and works once within {INVITATION_DAYS} days.</p>
        <CodeBlock what="the link">{link}</CodeBlock>
      </Notice>
    );
  }
  return (
    <ActionForm label="Invite" act={act} row clears>
      <EmailField autoComplete="off" />
      <SelectField label="Role" name="role" options={ROLE_TITLES} />
    </ActionForm>
  );
}

export function InvitationList({ invitations }: { invitations: Answer<"listInvitations"> }) {
  return (
    <Rows label="Open invitations">
      {invitations.map(({ id, email, role, expiresAt }) => (
        <Row
          key={id}
          title={email}
          tags={[ROLE_TITLES[role]]}
          detail={`Invited; the link works until ${formatDate(expiresAt)}`}
        >
          <ActionButton label="Withdraw" what={email} act={() => api.revokeInvitation.mutate({ invitationId: id })} />
        </Row>
      ))}
    </Rows>
  );
}

export function RenameForm({ name }: { name: string }) {
  const router = useRouter();
  async function act(value: (name: string) => string) {
    await api.renameWorkspace.mutate({ name: value("name") });
    router.refresh();
  }
  return (
    <ActionForm label="Rename" variant="secondary" row act={act}>
      <TextField key={name} label="Workspace name" name="name" maxLength={80} defaultValue={name} />
    </ActionForm>
  );
}
