import { z } from "zod";
import { CATEGORY_IDS, LETTERS } from "../grade/rubric";

/** `inconclusive` says nothing of the target: it is neither uptime nor downtime, and opens or closes no incident. */
export const RUN_STATUSES = ["up", "down", "inconclusive"] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export const MAX_RUN_CHANGES = 200;

/** Something that differs from the run before. `contract` and `restored` break no caller. */
export const runChangeSchema = z.object({
  type: z.enum(["check-won", "check-lost", "breaking", "contract", "shape", "restored", "rubric"]),
  text: z.string().describe("One sentence. It may quote the monitored API."),
  undoes: z.literal(true).optional().describe("It takes back an earlier change."),
  move: z
    .object({ subject: z.string(), from: z.string(), to: z.array(z.string()) })
    .optional()
    .describe("It undoes each earlier change of the same `subject` whose `from` is among its `to`."),
});

export const gradeSchema = z.object({
  letter: z.enum(LETTERS),
  score: z.number(),
  rubric: z.string(),
  categories: z.partialRecord(z.enum(CATEGORY_IDS), z.number()),
  partial: z.boolean().describe("A probe met an obstacle, so a lower score need not mean a worse API."),
});

export const outcomeSchema = z.object({
  value: z.number().nullable().describe("The verified value, when it is a number."),
  preview: z.string().nullable().describe("The start of the verified value's JSON."),
  agreeing: z.int(),
  required: z.int(),
  providers: z.int(),
});

/** What a run of any kind tells history and alerts. The receipt holds the rest. */
export const readingSchema = z.object({
  status: z.enum(RUN_STATUSES),
  summary: z.string().describe("One sentence. It may quote the monitored API."),
  ms: z.number().nullable().describe("Null when nothing answered. For a run of several requests, their median."),
  grade: gradeSchema.optional(),
  outcome: outcomeSchema.optional(),
  changes: z.array(runChangeSchema),
  unreachable: z.literal(true).optional().describe("Nothing answered at all."),
  certificateExpiresAt: z.string().optional().describe("When the target's TLS certificate ends."),
});

export type RunChange = z.output<typeof runChangeSchema>;
export type Reading = z.output<typeof readingSchema>;
