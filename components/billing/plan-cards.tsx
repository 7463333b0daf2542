import { formatCount } from "@/lib/format";
import { formatRetention } from "@/lib/history/format";
import { PLAN_IDS, PLANS, type PlanId } from "@/lib/plans";
import { DEFAULT_CEILING, PLAN_PRICES } from "@/lib/prices";
import { everyText } from "../monitors/every";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { StatusMark } from "../ui/status-mark";
import { wholeMoney } from "./money";

function featuresOf(plan: PlanId): string[] {
  const { monitors, minSeconds, historyDays } = PLANS[plan];
  const { allowance, metered } = PLAN_PRICES[plan];
  return [
    `${monitors === null ? "Any number of monitors" : formatCount(monitors, "monitor")}, as often as ${everyText(minSeconds)}`,
    `${wholeMoney(allowance)} of usage included each month`,
    metered
      ? `More as you use it, up to your ceiling (${wholeMoney(DEFAULT_CEILING)} at first)`
      : "No card, and every feature to try",
    `${formatRetention(historyDays)} of history`,
  ];
}

export function PlanCards({ charges }: { charges: boolean }) {
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      {PLAN_IDS.map((plan) => (
        <Card key={plan} className="flex flex-col items-start gap-4">
          <div>
            <h2 className="eyebrow">{PLANS[plan].title}</h2>
            <p className="mt-1 text-muted">
              <span className="font-serif text-4xl text-ink">{wholeMoney(PLAN_PRICES[plan].fee)}</span> a month
            </p>
          </div>
          <ul className="flex-1 space-y-2 text-sm">
            {featuresOf(plan).map((feature) => (
              <li key={feature} className="flex gap-2">
                <StatusMark status="pass" label="" className="mt-0.5" />
                {feature}
              </li>
            ))}
          </ul>
          {plan === "free" && <ButtonLink href="/sign-up">Start free</ButtonLink>}
          {plan === "pro" && charges && (
            <ButtonLink href="/dashboard/billing" variant="primary">
              Get Pro
            </ButtonLink>
          )}
        </Card>
      ))}
    </div>
  );
}
