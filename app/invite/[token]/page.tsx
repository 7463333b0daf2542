import type { Metadata } from "next";
import { Entry } from "@/components/account/entry";
import { AcceptForm, SignOutButton, SignUpForm } from "@/components/account/entry-forms";
import { ButtonLink } from "@/components/ui/button";
import { withReturn } from "@/lib/accounts/paths";
import { call, pageContext } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Invitation", robots: { index: false } };

export default async function InvitePage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const invitation = await call("getInvitation", { token });
  if (!invitation) {
    return (
      <Entry
        title="That invitation no longer works"
        lead="It has expired, or was used or withdrawn. Ask for a new one."
      >
        <ButtonLink href="/dashboard">Go to the dashboard</ButtonLink>
      </Entry>
    );
  }
  const { workspace, email, role } = invitation;
  const here = `/invite/${token}`;
  const heading = {
    title: `Join ${workspace}`,
    lead: `${email} is invited as ${role === "owner" ? "an owner" : "a member"}.`,
  };
  if ((await pageContext()).caller.actor?.via !== "session") {
    return (
      <Entry
        {...heading}
        footer={
          <a href={withReturn("/sign-in", here)} className="link">
            I already have an account
          </a>
        }
      >
        <SignUpForm next={here} email={email} />
      </Entry>
    );
  }
  const account = await call("getAccount", {});
  return (
    <Entry {...heading}>
      {account.email === email ? (
        <AcceptForm token={token} />
      ) : (
        <>
          <p className="text-sm">You are signed in as {account.email}. Sign out to go on with the invited address.</p>
          <SignOutButton to={here} />
        </>
      )}
    </Entry>
  );
}
