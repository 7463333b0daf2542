import type { Metadata } from "next";
import { DeleteForm, PasswordForm, ResendForm } from "@/components/account/account-forms";
import { SessionList, WorkspaceList } from "@/components/account/account-lists";
import { NoMail } from "@/components/account/entry";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { SESSION_DAYS } from "@/lib/accounts/rules";
import { call, pageContext } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Account" };

export default async function AccountPage() {
  const [account, sessions] = await Promise.all([call("getAccount", {}), call("listSessions", {})]);
  const { email, confirmed, hasPassword, githubId, workspace, workspaces } = account;
  const { sendMail } = (await pageContext()).runtime;
  const doomed = workspaces.filter(({ onlyOwner }) => onlyOwner).map(({ name }) => name);
  const alsoDeleted = ` It also deletes ${new Intl.ListFormat("en").format(doomed)}, which only you own, with all monitors and history, for every member.`;
  return (
    <Page>
      <PageHeader title="Account">
        {email} <span className="tag">{confirmed ? "Confirmed" : "Not confirmed"}</span>{" "}
        {githubId && <span className="tag">Signs in with GitHub</span>}
      </PageHeader>
      {!confirmed && (
        <Section
          id="confirm"
          title="Confirm your address"
          note="Until you do, nothing shows that this address is yours."
        >
          {sendMail ? <ResendForm /> : <NoMail command="assay admin confirm-link <email>" />}
        </Section>
      )}
      <Section id="workspaces" title="Workspaces">
        <WorkspaceList workspace={workspace} workspaces={workspaces} />
      </Section>
      <Section
        id="sign-ins"
        title="Sign-ins"
        note={`Each lasts ${SESSION_DAYS} days. One that you revoke ends at once.`}
      >
        <SessionList sessions={sessions} />
      </Section>
      <Section id="password" title="Password" note={!hasPassword && "This account has none."}>
        {hasPassword ? (
          <Card className="max-w-md">
            <PasswordForm />
          </Card>
        ) : (
          <ButtonLink href="/reset">Set one with a reset link</ButtonLink>
        )}
      </Section>
      <Section
        id="export"
        title="Your data"
        note="Your account and the workspaces that you own, as JSON, with no secrets. Each monitor's page exports its runs."
      >
        <ButtonLink href="/dashboard/account/export" download>
          Export my data
        </ButtonLink>
      </Section>
      <Section
        id="delete"
        title="Delete the account"
        note={`This cannot be undone.${doomed.length > 0 ? alsoDeleted : ""}`}
      >
        <Card className="max-w-md">
          <DeleteForm hasPassword={hasPassword} />
        </Card>
      </Section>
    </Page>
  );
}
