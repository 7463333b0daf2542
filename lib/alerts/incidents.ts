import { z } from "zod";
import { RULE_IDS, type RuleId } from "./rules";

export const EVENT_TYPES = ["opened", "updated", "closed"] as const;
export type EventType = (typeof EVENT_TYPES)[number];

/** Only `recovered` says that the API is well again. */
export const CLOSE_REASONS = {
  recovered: "Recovered",
  accepted: "Accepted",
  settled: "Never recovered",
  rubric: "New rubric",
  paused: "Monitor paused",
  edited: "Monitor changed",
  "rule-off": "Rule turned off",
  deleted: "Monitor deleted",
} as const;

export type CloseReason = keyof typeof CLOSE_REASONS;

/** An outage or slowness ends when the runs say so, and not on anyone's word. */
export const isAcceptable = (rule: RuleId): boolean => !["failing", "latency", "unchecked"].includes(rule);

export const incidentSchema = z.object({
  id: z.string(),
  monitorId: z.string().nullable().describe("Null when the monitor has just been deleted."),
  monitorName: z.string(),
  rule: z.enum(RULE_IDS),
  status: z.enum(["open", "closed"]),
  summary: z.string().describe("Why it opened. It may quote the monitored API."),
  openedAt: z.string(),
  closedAt: z.string().nullable(),
  closedReason: z.enum(Object.keys(CLOSE_REASONS) as CloseReason[]).nullable(),
});

export type Incident = z.output<typeof incidentSchema>;

export const incidentEventSchema = z.object({
  id: z.string(),
  type: z.enum(EVENT_TYPES),
  at: z.string(),
  lines: z.array(z.string()).describe("What happened. They may quote the monitored API."),
  receiptId: z.string().nullable().describe("The receipt of the run that showed it."),
});

export type IncidentEvent = z.output<typeof incidentEventSchema>;
