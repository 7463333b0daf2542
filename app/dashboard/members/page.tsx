import type { Metadata } from "next";
import { InvitationList, InviteForm, MemberList, RenameForm } from "@/components/account/members";
import { Card } from "@/components/ui/card";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { call, pageContext } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Members" };

async function ForOwners({ name, confirmed }: { name: string; confirmed: boolean }) {
  const invitations = await call("listInvitations", {});
  const { sendMail } = (await pageContext()).runtime;
  const why = sendMail ? "Until you confirm your own address" : "Since this server sends no mail";
  const note = sendMail && confirmed ? "They get a link by mail." : `${why}, you get a link to pass on.`;
  return (
    <>
      <Section id="invite" title="Invite someone" note={note}>
        <Card>
          <InviteForm />
        </Card>
        {invitations.length > 0 && <InvitationList invitations={invitations} />}
      </Section>
      <Section id="workspace" title="Workspace">
        <Card>
          <RenameForm name={name} />
        </Card>
      </Section>
    </>
  );
}

export default async function MembersPage() {
  const [{ workspace, confirmed }, members] = await Promise.all([call("getAccount", {}), call("listMembers", {})]);
  return (
    <Page>
      <PageHeader title="Members">
        Members work with the workspace's monitors and alerts. Owners also decide who belongs to it.
      </PageHeader>
      <MemberList members={members} workspace={workspace} />
      {workspace.role === "owner" && <ForOwners name={workspace.name} confirmed={confirmed} />}
    </Page>
  );
}
