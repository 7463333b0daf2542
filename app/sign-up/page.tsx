import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { Entry } from "@/components/account/entry";
import { GitHubButton, SignUpForm } from "@/components/account/entry-forms";
import { returnPath, withReturn } from "@/lib/accounts/paths";
import { PLANS } from "@/lib/plans";
import { pageContext } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Create an account" };

export default async function SignUpPage({ searchParams }: { searchParams: Promise<{ next?: string }> }) {
  const next = returnPath((await searchParams).next);
  const { runtime, caller } = await pageContext();
  if (caller.actor?.via === "session") redirect(next);
  return (
    <Entry
      title="Create an account"
      lead={`Watch ${PLANS.free.monitors} APIs for free, and hear when one gets worse.`}
      footer={
        <a href={withReturn("/sign-in", next)} className="link">
          I already have an account
        </a>
      }
    >
      <SignUpForm next={next} />
      {runtime.settings.github && <GitHubButton next={next} />}
    </Entry>
  );
}
