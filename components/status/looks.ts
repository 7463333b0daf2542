import type { RuleId } from "@/lib/alerts/rules";
import type { PublicMonitor, PublicStatus } from "@/lib/history/status-page";
import { GAP_LOOKS } from "../charts/plot-looks";
import type { Status } from "../ui/status-mark";

type State = PublicStatus["state"];

export const STATE_MARKS: Record<State, Status> = {
  operational: "pass",
  degraded: "warning",
  "partly-down": "fail",
  down: "fail",
  maintenance: "info",
  "no-data": "unknown",
};

export const STATE_TITLES: Record<PublicMonitor["state"], string> = {
  operational: "Operational",
  degraded: "Degraded",
  down: "Down",
  maintenance: "Maintenance",
  "no-data": "No data",
};

const BAD = "border-bad/30 bg-bad-wash";

export const BANNERS: Record<State, { title: string; surface: string }> = {
  operational: { title: "All systems operational", surface: "border-good/30 bg-good-wash" },
  degraded: { title: "Degraded service", surface: "border-fair/30 bg-fair-wash" },
  "partly-down": { title: "Partial outage", surface: BAD },
  down: { title: "Outage", surface: BAD },
  maintenance: { title: "Maintenance under way", surface: "bg-sunken" },
  "no-data": { title: "No recent data", surface: "bg-sunken" },
};

/** A visitor is told the kind of an incident, never its summary. */
export const INCIDENT_TITLES: Partial<Record<RuleId, string>> = { failing: "Outage", drift: "Replies changed shape" };

/** A worse day is a shorter bar, so none is told by colour alone. */
export const DAY_LOOKS = {
  whole: { title: "No downtime", bar: "h-full bg-good/70" },
  dented: { title: "99% or more", bar: "h-3/4 bg-fair/80" },
  broken: { title: "Below 99%", bar: "h-1/2 bg-bad" },
  maintenance: { title: "Maintenance", bar: `h-full ${GAP_LOOKS.maintenance.fill}` },
  none: { title: "No data", bar: "h-1 bg-edge/50" },
};
