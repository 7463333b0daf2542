import type { CloseReason, EventType } from "@/lib/alerts/incidents";
import { RULE_IDS, type RuleId, type RuleSettings } from "@/lib/alerts/rules";
import type { Reading } from "@/lib/monitors/reading";
import { certificate } from "./rules/certificate";
import { breaking, drift } from "./rules/changes";
import { failing } from "./rules/failing";
import { latency } from "./rules/latency";
import { regression } from "./rules/regression";
import type { Rule } from "./rules/rule";
import { unchecked } from "./rules/unchecked";

const RULES: Record<RuleId, Rule> = { failing, regression, breaking, drift, latency, certificate, unchecked };
const GOOD_RUNS_TO_RECOVER = 2;

interface RuleState {
  memory?: unknown;
  /** Set while an incident is open: the good runs in a row so far. */
  open?: number;
}

/** `{}` for a healthy request monitor. */
export type AlertState = Partial<Record<RuleId, RuleState>>;

export interface Transition {
  rule: RuleId;
  type: EventType;
  lines: string[];
  reason?: CloseReason;
}

export interface Step {
  state: AlertState;
  transitions: Transition[];
  /** The run might have been told, had an incident not been open, which someone may since have accepted. */
  withheld: boolean;
}

const closedState = (rule: RuleId, memory: unknown, reason: CloseReason): RuleState => ({
  memory: memory === undefined ? undefined : RULES[rule].afterClosing?.(memory, reason),
});

/** The state after an incident was closed by something other than a run. */
export const afterClosing = (state: AlertState, rule: RuleId, reason: CloseReason): AlertState => ({
  ...state,
  [rule]: closedState(rule, state[rule]?.memory, reason),
});

export const isOpen = (state: AlertState, rule: RuleId): boolean => state[rule]?.open !== undefined;

/** One run's effect on a monitor's incidents. Pure. */
export function step(before: AlertState, settings: Partial<RuleSettings>, reading: Reading, time: Date): Step {
  const result: Step = { state: {}, transitions: [], withheld: false };
  const at = Math.floor(time.getTime() / 1000);

  function advance(rule: RuleId, { memory: known, open }: RuleState): RuleState {
    const close = (memory: unknown, reason: CloseReason, lines: string[]) => {
      if (open !== undefined) result.transitions.push({ rule, type: "closed", reason, lines });
      return closedState(rule, memory, reason);
    };
    if (!settings[rule]) return close(undefined, "rule-off", []);
    if (open !== undefined && reading.changes.length > 0) result.withheld = true;
    const observation = { reading, at, open: open !== undefined, memory: known };
    const { memory, finding } = RULES[rule].observe(observation, settings[rule]);
    if (!finding) return { memory, open };
    const { lines } = finding;
    if (finding.says === "over") return close(memory, finding.reason, lines);
    if (finding.says === "good") {
      if (open === undefined) return { memory };
      return open + 1 < GOOD_RUNS_TO_RECOVER ? { memory, open: open + 1 } : close(memory, "recovered", lines);
    }
    if (open === undefined) result.transitions.push({ rule, type: "opened", lines });
    else if (finding.says === "news") result.transitions.push({ rule, type: "updated", lines });
    else result.withheld = true;
    return { memory, open: 0 };
  }

  for (const rule of RULE_IDS) {
    const known = before[rule] ?? {};
    const after = reading.status !== "inconclusive" || RULES[rule].seesInconclusive ? advance(rule, known) : known;
    if (after.memory !== undefined || after.open !== undefined) result.state[rule] = after;
  }
  return result;
}
