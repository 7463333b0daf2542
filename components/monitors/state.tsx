import type { MonitorState } from "@/lib/monitors/dashboard";
import { type Status, StatusMark } from "../ui/status-mark";

export const STATES: Record<MonitorState, { title: string; mark: Status }> = {
  up: { title: "Up", mark: "pass" },
  down: { title: "Down", mark: "fail" },
  inconclusive: { title: "Could not tell", mark: "unknown" },
  waiting: { title: "Waiting for a run", mark: "waiting" },
  maintenance: { title: "In maintenance", mark: "skipped" },
  paused: { title: "Paused", mark: "paused" },
  "over-budget": { title: "Paused for budget", mark: "paused" },
};

/** `silent` where the text beside it says the same. */
export function StateMark({ state, silent, className }: { state: MonitorState; silent?: boolean; className?: string }) {
  return <StatusMark status={STATES[state].mark} label={silent ? "" : STATES[state].title} className={className} />;
}

export const kindTitle = (kind: string): string => kind.charAt(0).toUpperCase() + kind.slice(1);
