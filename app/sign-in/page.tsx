import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { Entry } from "@/components/account/entry";
import { GitHubButton, SignInForm } from "@/components/account/entry-forms";
import { ErrorText } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { returnPath, withReturn } from "@/lib/accounts/paths";
import { refusalText } from "@/lib/accounts/refusals";
import { pageContext } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: { searchParams: Promise<Record<string, string>> }) {
  const query = await searchParams;
  const next = returnPath(query.next);
  const { runtime, caller } = await pageContext();
  if (caller.actor?.via === "session") redirect(next);
  return (
    <Entry
      title="Sign in"
      footer={
        <>
          <a href={withReturn("/sign-up", next)} className="link">
            Create an account
          </a>
          <a href="/reset" className="link">
            Forgot your password?
          </a>
        </>
      }
    >
      {"deleted" in query && <Notice status="pass">Your account is deleted.</Notice>}
      {query.error && <ErrorText>{refusalText(query.code ?? query.error)}</ErrorText>}
      <SignInForm next={next} />
      {runtime.settings.github && <GitHubButton next={next} />}
    </Entry>
  );
}
