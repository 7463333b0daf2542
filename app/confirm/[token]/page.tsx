import type { Metadata } from "next";
import { Entry } from "@/components/account/entry";
import { ConfirmForm, SignOutButton } from "@/components/account/entry-forms";
import { withReturn } from "@/lib/accounts/paths";
import { call } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Confirm your address", robots: { index: false } };

export default async function ConfirmPage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const { email, confirmed } = await call("getAccount", {});
  return (
    <Entry
      title={confirmed ? "Your address is confirmed" : "Confirm your address"}
      lead={`You are signed in as ${email}.`}
      footer={
        <a href="/dashboard" className="link">
          Go to the dashboard
        </a>
      }
    >
      {confirmed ? (
        <>
          <p className="text-sm text-muted">If this link is for another account, sign in to that one.</p>
          <SignOutButton to={withReturn("/sign-in", `/confirm/${token}`)} />
        </>
      ) : (
        <ConfirmForm token={token} />
      )}
    </Entry>
  );
}
