import { formatDate, formatMoment } from "@/lib/format";
import { PLANS } from "@/lib/plans";
import { PLAN_PRICES } from "@/lib/prices";
import { effectOf } from "@/lib/subscription";
import type { Billing } from "@/server/services/billing/get-billing";
import type { Usage } from "@/server/services/metering/get-usage";
import { Card } from "../ui/card";
import { Notice } from "../ui/notice";
import { PortalButton, UpgradeButton } from "./actions";
import { wholeMoney } from "./money";

const AFTER_PRO = "Monitors beyond the Free plan's are then paused, and none is deleted.";

function standingText({ mode, granted, subscription, proCeiling }: Billing, { periodEnd }: Usage): string {
  const { fee, allowance } = PLAN_PRICES.pro;
  if (granted)
    return subscription
      ? "The operator has granted this plan, so it stays if you cancel. Until you do, the subscription is billed."
      : "The operator has granted this plan, and nothing is charged for it.";
  if (subscription?.endsAt) return `Cancelled: Pro ends on ${formatDate(subscription.endsAt)}. ${AFTER_PRO}`;
  if (subscription?.status === "active") return `${wholeMoney(fee)} a month. It renews on ${formatDate(periodEnd)}.`;
  if (subscription) return effectOf(subscription.status).says;
  if (mode === "off") return "To move to Pro, ask this server's operator.";
  return `Pro is ${wholeMoney(fee)} a month with ${wholeMoney(allowance)} of usage included. More is billed as you use it, up to a ceiling that you set, ${wholeMoney(proCeiling)} at first.`;
}

export function PlanSummary({ billing, usage }: { billing: Billing; usage: Usage }) {
  const { mode, granted, subscription, isCustomer } = billing;
  return (
    <>
      {subscription?.graceUntil && !granted && (
        <Notice status="fail" title="A payment failed">
          {usage.plan === "pro"
            ? `Pro lasts until ${formatMoment(subscription.graceUntil)}, unless the invoice is paid. ${AFTER_PRO}`
            : "Pro returns, with the monitors that were paused, when the invoice is paid."}
        </Notice>
      )}
      <Card className="flex flex-wrap items-center justify-between gap-x-8 gap-y-4">
        <div className="flex-1 basis-80">
          <h2 className="font-serif text-2xl">{PLANS[usage.plan].title} plan</h2>
          <p className="mt-1 text-sm text-muted">{standingText(billing, usage)}</p>
        </div>
        {mode !== "off" && (
          <div className="flex flex-wrap gap-2">
            {isCustomer && <PortalButton label={subscription ? "Manage or cancel" : "Billing details"} />}
            {!subscription && !granted && <UpgradeButton />}
          </div>
        )}
      </Card>
    </>
  );
}
