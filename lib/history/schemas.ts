import { z } from "zod";
import { gradeSchema, outcomeSchema, RUN_STATUSES, runChangeSchema } from "../monitors/reading";
import { RANGE_IDS } from "./ranges";

const figuresSchema = z.object({
  up: z.int(),
  down: z.int(),
  inconclusive: z.int(),
  uptime: z.number().nullable().describe("The percentage of conclusive runs that were up, rounded down."),
  latency: z
    .object({ p50: z.number(), p95: z.number(), p99: z.number() })
    .nullable()
    .describe("In milliseconds, within 1% of the exact percentiles."),
});

const pointSchema = figuresSchema.extend({
  at: z.string().describe("When the run was, or the bucket starts."),
  receiptId: z.string().nullable().describe("Of the last failed run, or else the slowest."),
  grade: gradeSchema.extend({ receiptId: z.string() }).nullable().describe("The lowest grade."),
  outcome: outcomeSchema.optional().describe("For an outcome monitor: that of the run which `receiptId` names."),
});

const gapSchema = z.object({ from: z.string(), to: z.string(), reason: z.enum(["no-data", "maintenance", "paused"]) });

export const historySchema = z.object({
  range: z.enum(RANGE_IDS),
  from: z.string(),
  to: z.string(),
  retentionDays: z.int(),
  everySeconds: z.int(),
  bucketSeconds: z.int().nullable().describe("Null when each point is one run."),
  latencyLimitMs: z.number().nullable().describe("The limit of the monitor's latency rule."),
  total: figuresSchema,
  points: z.array(pointSchema).describe("Oldest first."),
  gaps: z.array(gapSchema).describe("Times with no run, which are neither uptime nor downtime."),
});

export const runSchema = z.object({
  at: z.string(),
  status: z.enum(RUN_STATUSES),
  ms: z.number().nullable(),
  receiptId: z.string(),
  summary: z.string().nullable().describe("Null for a plain run that was up with no change."),
  grade: gradeSchema.nullable(),
  outcome: outcomeSchema.optional(),
  changes: z.array(runChangeSchema),
});

export const changeSchema = runSchema.extend({
  was: z.enum(RUN_STATUSES).nullable().describe("The status before, when this run flipped it."),
  previous: gradeSchema.extend({ receiptId: z.string() }).nullable().describe("The grade before this run's."),
});

export type Figures = z.output<typeof figuresSchema>;
export type Point = z.output<typeof pointSchema>;
export type Gap = z.output<typeof gapSchema>;
export type History = z.output<typeof historySchema>;
export type Run = z.output<typeof runSchema>;
export type Change = z.output<typeof changeSchema>;

/** A cursor among runs is the time of the last one on the page before. */
export const isCursor = (text: string): boolean => /^[12]/.test(text) && z.iso.datetime().safeParse(text).success;
