import type { Metadata } from "next";
import { Suspense } from "react";
import { Invoices } from "@/components/billing/invoices";
import { ModeNotice } from "@/components/billing/mode-notice";
import { Limits, PeriodFigures } from "@/components/billing/period-figures";
import { PlanSummary } from "@/components/billing/plan-summary";
import { UsageBreakdown } from "@/components/billing/usage-breakdown";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { isProblem } from "@/lib/errors";
import { formatDate } from "@/lib/format";
import { call } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Billing" };

const MONITORS_SHOWN = 25;

/** The only part that waits for Stripe. */
async function StripeInvoices() {
  try {
    return <Invoices invoices={await call("listInvoices", {})} />;
  } catch (error) {
    if (!isProblem(error)) throw error;
    return <Notice status="warning">{error.message}</Notice>;
  }
}

export default async function BillingPage() {
  const { workspace } = await call("getAccount", {});
  const prices = <ButtonLink href="/pricing">Prices and calculator</ButtonLink>;
  if (workspace.role !== "owner")
    return (
      <Page>
        <PageHeader title="Billing" actions={prices}>
          Only this workspace's{" "}
          <a href="/dashboard/members" className="link">
            owners
          </a>{" "}
          can see its billing, change its plan or raise its ceiling.
        </PageHeader>
      </Page>
    );

  const [billing, usage] = await Promise.all([call("getBilling", {}), call("getUsage", { limit: MONITORS_SHOWN })]);
  const sells = billing.mode !== "off";
  const cut =
    usage.byMonitor.length === MONITORS_SHOWN ? ` The ${MONITORS_SHOWN} monitors that used most are listed.` : "";
  return (
    <Page>
      <PageHeader title="Billing" actions={prices} />
      <div className="space-y-4">
        <ModeNotice mode={billing.mode} />
        <PlanSummary billing={billing} usage={usage} />
      </div>
      <Section
        id="usage"
        title="This period"
        note={`${formatDate(usage.periodStart)} to ${formatDate(usage.periodEnd)}, by UTC.${cut}`}
      >
        <PeriodFigures usage={usage} />
        <UsageBreakdown usage={usage} />
      </Section>
      <Section id="limits" title="Ceiling and credit">
        <Limits usage={usage} sells={sells} />
      </Section>
      {sells && (
        <Section id="invoices" title="Invoices">
          <Suspense fallback={<p className="text-sm text-muted">Asking Stripe…</p>}>
            <StripeInvoices />
          </Suspense>
        </Section>
      )}
    </Page>
  );
}
