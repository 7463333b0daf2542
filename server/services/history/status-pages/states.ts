import type { RuleId } from "@/lib/alerts/rules";
import { MINUTE } from "@/lib/history/ranges";
import type { PublicMonitor, PublicStatus } from "@/lib/history/status-page";
import type { RunStatus } from "@/lib/monitors/reading";

interface Signs {
  inMaintenance: boolean;
  paused: boolean;
  everySeconds: number;
  last: { status: RunStatus | null; age: number };
  openRules: RuleId[];
}

/** A result that is no longer current says nothing either way. */
export function monitorState({ inMaintenance, paused, everySeconds, last, openRules }: Signs): PublicMonitor["state"] {
  if (inMaintenance) return "maintenance";
  if (paused || last.age > 2 * everySeconds * 1000 + 2 * MINUTE) return "no-data";
  if (last.status === "down") return "down";
  if (last.status === "up") return openRules.length > 0 ? "degraded" : "operational";
  return openRules.includes("failing") ? "down" : "no-data";
}

export function overallState(monitors: PublicMonitor[]): PublicStatus["state"] {
  const states = monitors.map(({ state }) => state);
  if (states.includes("down")) return states.every((state) => state === "down") ? "down" : "partly-down";
  return (["degraded", "maintenance", "operational"] as const).find((state) => states.includes(state)) ?? "no-data";
}
