import { formatCount } from "@/lib/format";
import { MAX_MONITORS } from "@/lib/monitors/definition";
import { formatInterval } from "@/lib/monitors/interval";
import { PLANS, type PlanId } from "@/lib/plans";
import type { Fault } from "./faults";
import type { MonitorKind } from "./kinds/kind";

const USUAL_SECONDS = 5 * 60;

export const shortestSeconds = (plan: PlanId, kind: MonitorKind): number =>
  Math.max(PLANS[plan].minSeconds, kind.minSeconds);

export const defaultSeconds = (plan: PlanId, kind: MonitorKind): number =>
  Math.max(USUAL_SECONDS, shortestSeconds(plan, kind));

export const mostMonitors = (plan: PlanId): number => PLANS[plan].monitors ?? MAX_MONITORS;

export function intervalFault(plan: PlanId, kind: MonitorKind, seconds: number): Fault | undefined {
  const shortest = shortestSeconds(plan, kind);
  if (seconds >= shortest) return undefined;
  const rest = `every ${formatInterval(shortest)} at most, not every ${formatInterval(seconds)}.`;
  return shortest === kind.minSeconds
    ? { code: "bad-input", field: "every", message: `A ${kind.name} monitor runs ${rest}` }
    : { code: "over-quota", field: "every", message: `On the ${PLANS[plan].title} plan a monitor runs ${rest}` };
}

export function countFault(plan: PlanId, remedy: "delete" | "pause"): Fault {
  const { title, monitors } = PLANS[plan];
  const most = formatCount(mostMonitors(plan), "monitor");
  const message =
    monitors === null
      ? `A workspace may have ${most}; ${remedy} one first.`
      : `The ${title} plan allows ${most}; ${remedy} one first, or change the plan.`;
  return { code: "over-quota", message };
}
