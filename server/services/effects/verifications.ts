import { z } from "zod";
import type { Database } from "@/db/client";
import { type EffectResult, REASONS, VERDICTS } from "@/lib/effect/result";
import { receiptPath } from "@/lib/grade/views";
import type { Runtime } from "../../runtime/runtime";

export const effectResultSchema = z.object({
  verdict: z.enum(VERDICTS),
  reason: z.enum(REASONS),
  summary: z.string(),
  recovery: z.string().describe("What to do next."),
  authorisesWrite: z.literal(false).describe("No verdict permits another write."),
  retryAfterSeconds: z.number().nullable(),
  observedAt: z.string().describe("When the scan began."),
  matches: z.number().describe("How many records have the marker. `records` holds the first five."),
  records: z.array(
    z.object({
      id: z.string(),
      url: z.string().nullable(),
      quoted: z.boolean().describe("It has the marker only inside a quotation."),
      differences: z.array(z.object({ field: z.string(), expected: z.string(), seen: z.string() })),
    }),
  ),
  scan: z.object({
    complete: z.boolean(),
    bounds: z.string(),
    since: z.string().nullable(),
    requests: z.number(),
    recordsRead: z.number(),
  }),
  caveat: z.string(),
}) satisfies z.ZodType<EffectResult>;

export const verificationSchema = z.object({
  id: z.string(),
  contractId: z.string(),
  ...effectResultSchema.shape,
  receiptId: z.string(),
  receiptUrl: z.string().describe("Private to the workspace unless it is shared."),
});

export type VerificationView = z.output<typeof verificationSchema>;

/** Those that have their result. */
export const endedVerifications = (db: Database) =>
  db
    .selectFrom("effect_verifications")
    .select(["id", "contract_id", "result", "receipt_id"])
    .where("result", "is not", null)
    .$narrowType<{ result: string; receipt_id: string }>();

export const verificationView = (
  { settings }: Runtime,
  row: { id: string; contract_id: string; result: string; receipt_id: string },
): VerificationView => ({
  id: row.id,
  contractId: row.contract_id,
  ...(JSON.parse(row.result) as EffectResult),
  receiptId: row.receipt_id,
  receiptUrl: settings.url + receiptPath(row.receipt_id),
});
