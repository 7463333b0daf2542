import type { Metadata } from "next";
import { Entry } from "@/components/account/entry";
import { ResetForm } from "@/components/account/entry-forms";
import { ButtonLink } from "@/components/ui/button";
import { call } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Choose a password", robots: { index: false } };

export default async function ResetPage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const account = await call("getReset", { token });
  return account ? (
    <Entry title="Choose a password" lead="Every browser that is signed in to the account will be signed out.">
      <ResetForm token={token} {...account} />
    </Entry>
  ) : (
    <Entry title="That link no longer works" lead="A reset link works once, within an hour.">
      <ButtonLink href="/reset" variant="primary">
        Get a new link
      </ButtonLink>
    </Entry>
  );
}
