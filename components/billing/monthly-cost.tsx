import { formatCount } from "@/lib/format";
import { parseInterval } from "@/lib/monitors/interval";
import { PLANS, type PlanId } from "@/lib/plans";
import { monthlyCost, PLAN_PRICES, runsPerMonth, WORK_KINDS } from "@/lib/prices";
import { money, wholeMoney } from "./money";

interface MonthlyCostProps {
  kind: string;
  every: string;
  choices: { plan: PlanId; charges: boolean };
}

export function MonthlyCost({ kind: name, every, choices: { plan, charges } }: MonthlyCostProps) {
  const [kind, everySeconds] = [WORK_KINDS.find((each) => each === name), parseInterval(every)];
  if (!kind || !everySeconds) return null;
  const { usage } = monthlyCost(plan, { monitors: [{ kind, everySeconds }] });
  return (
    <p aria-live="polite" className="text-sm text-muted">
      <span className="font-medium text-ink">About {money(usage)} of usage a month</span>, for{" "}
      {formatCount(runsPerMonth(everySeconds), "run")}. {PLANS[plan].title} includes{" "}
      {wholeMoney(PLAN_PRICES[plan].allowance)} for the whole workspace
      {!charges && ", and nothing is charged on this server"}.{" "}
      <a href="/pricing" target="_blank" className="link" rel="noreferrer">
        Prices
      </a>
    </p>
  );
}
