import type { Metadata } from "next";
import { Calculator } from "@/components/billing/calculator";
import { ModeNotice } from "@/components/billing/mode-notice";
import { wholeMoney } from "@/components/billing/money";
import { PlanCards } from "@/components/billing/plan-cards";
import { Card } from "@/components/ui/card";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { CREDIT_PACKS, formatMicros, PRICES, WARNING_SHARE } from "@/lib/prices";
import { billingMode, PAYMENT_GRACE_DAYS } from "@/lib/subscription";
import { pageContext } from "@/server/runtime/call";
import { MONITOR_KINDS } from "@/server/services/monitors/kinds/kinds";

export const metadata: Metadata = { title: "Pricing" };

const COLUMNS = [{ title: "Work" }, ...["One run", "1,000 runs"].map((title) => ({ title, className: "text-right" }))];

const PROMISES = {
  "A ceiling that holds": `You are warned at ${WARNING_SHARE * 100}% of it. At the ceiling, paid work stops until you raise it or the month turns.`,
  "No charge without a result":
    "A fault of Assay's own costs nothing, and neither does an outcome that could not be verified.",
  "Prepay if you prefer": `Packs of credit (${CREDIT_PACKS.map(wholeMoney).join(", ")}) work on either plan, are used before the meter, and do not expire.`,
  "Leave with your monitors": `Cancel at any time and keep Pro until the month's end. A failed payment has ${PAYMENT_GRACE_DAYS} days of grace. Monitors are paused, never deleted.`,
};

export default async function PricingPage() {
  const mode = billingMode((await pageContext()).runtime.settings.stripe);
  return (
    <Page>
      <PageHeader title="Pricing">
        Grades, document scores and receipt checks are free and need no account. Ongoing assurance is paid by the run,
        and never beyond what you agreed to.
      </PageHeader>
      <div className="space-y-4">
        <ModeNotice mode={mode} />
        <PlanCards charges={mode !== "off"} />
      </div>
      <Section id="calculator" title="What would it cost?" note="In US dollars, for a month of 30 days.">
        <Calculator kindSeconds={Object.fromEntries(MONITOR_KINDS.map(({ name, minSeconds }) => [name, minSeconds]))} />
      </Section>
      <Section
        id="runs"
        title="The price of a run"
        note="The same whether a monitor, a person or an agent asks for it."
      >
        <Card flush>
          <Table label="Prices" columns={COLUMNS}>
            {Object.values(PRICES).map(({ title, micros }) => (
              <tr key={title} className="tabular-nums">
                <th scope="row" className="font-normal">
                  {title}
                </th>
                <td className="text-right">{formatMicros(micros)}</td>
                <td className="text-right">{formatMicros(1000 * micros)}</td>
              </tr>
            ))}
          </Table>
        </Card>
      </Section>
      <Section id="terms" title="No surprises">
        <dl className="grid gap-x-10 gap-y-5 text-sm sm:grid-cols-2">
          {Object.entries(PROMISES).map(([title, text]) => (
            <div key={title}>
              <dt className="font-semibold">{title}</dt>
              <dd className="mt-1 text-muted">{text}</dd>
            </div>
          ))}
        </dl>
      </Section>
    </Page>
  );
}
