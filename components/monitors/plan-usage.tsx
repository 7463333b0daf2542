import { formatCount } from "@/lib/format";
import { formatRetention } from "@/lib/history/format";
import { PLANS, type PlanId } from "@/lib/plans";
import { Notice } from "../ui/notice";
import { everyText } from "./every";

export function PlanUsage({ plan, used }: { plan: PlanId; used: number }) {
  const { title, monitors, minSeconds, historyDays } = PLANS[plan];
  const count = monitors === null ? formatCount(used, "monitor") : `${used} of ${formatCount(monitors, "monitor")}`;
  return (
    <p className="text-sm">
      {title} plan: {count} · {everyText(minSeconds)} at most · {formatRetention(historyDays)} of history ·{" "}
      <a href="/pricing" className="link">
        Pricing
      </a>
    </p>
  );
}

export function PausedByPlan({ plan, count }: { plan: PlanId; count: number }) {
  if (count === 0) return null;
  const { title, monitors, minSeconds } = PLANS[plan];
  return (
    <Notice status="warning" title={`The ${title} plan has paused ${formatCount(count, "monitor")}`}>
      It runs {monitors === null ? "monitors" : formatCount(monitors, "monitor")}, {everyText(minSeconds)} at most. Edit
      or resume those that matter most. None was deleted.
    </Notice>
  );
}

/** Said before the form is filled in, and not only when it is refused. */
export function PlanFull({ plan, used }: { plan: PlanId; used: number }) {
  const { title, monitors } = PLANS[plan];
  if (monitors === null || used < monitors) return null;
  return (
    <Notice status="warning" title={`The ${title} plan's ${formatCount(monitors, "monitor")} are in use`}>
      You can try another, but to save it you must{" "}
      <a href="/dashboard" className="link">
        make room
      </a>{" "}
      or{" "}
      <a href="/dashboard/billing" className="link">
        move to Pro
      </a>
      , which has no limit.
    </Notice>
  );
}
