import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SignOutButton } from "@/components/account/entry-forms";
import { WorkspaceSwitcher } from "@/components/account/workspace-switcher";
import { BudgetNotice } from "@/components/metering/budget-notice";
import { DashboardNav } from "@/components/site/dashboard-nav";
import { cx } from "@/components/ui/cx";
import { PAGE_WIDTH } from "@/components/ui/page";
import { call } from "@/server/runtime/call";

export const metadata: Metadata = { robots: { index: false } };

export default async function DashboardLayout({ children }: { children: ReactNode }) {
  const { email, confirmed, workspace, workspaces } = await call("getAccount", {});
  const budget = await call("getBudget", {});
  return (
    <>
      <div className="border-b bg-surface">
        <div className={cx(PAGE_WIDTH, "relative")}>
          <div className="flex items-center justify-between gap-4 pt-3 pb-1">
            <WorkspaceSwitcher workspace={workspace} workspaces={workspaces} />
            <div className="flex shrink-0 items-center gap-3 text-sm text-muted">
              <a href="/dashboard/account" className="hidden max-w-sm truncate hover:text-ink md:block">
                {email}
                {!confirmed && " (unconfirmed)"}
              </a>
              <SignOutButton />
            </div>
          </div>
          <DashboardNav />
        </div>
      </div>
      {budget.state !== "ok" && (
        <section aria-label="Budget" className={cx(PAGE_WIDTH, "pt-6")}>
          <BudgetNotice {...budget} />
        </section>
      )}
      {children}
    </>
  );
}
