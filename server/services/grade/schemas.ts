import { z } from "zod";
import type { Finding, GradeResult, OperationResult } from "@/lib/grade/result";
import { CATEGORY_IDS, LETTERS } from "@/lib/grade/rubric";
import type { ReportView, RunView } from "@/lib/grade/views";

const name = z.string().trim().min(1).max(255).default("document").describe("What to call it in the report.");

export const documentSchema = z.union(
  [
    z.strictObject({ url: z.string().trim().min(1).max(2048) }),
    z.strictObject({ text: z.string(), name }),
    // JSON cannot carry these: they come from `POST /api/upload`.
    z.strictObject({ bytes: z.custom<Uint8Array>((value) => value instanceof Uint8Array), name }),
  ],
  "give either `url` or `text`",
);

export const sliceInput = (defaultLimit: number, maxLimit: number) => ({
  offset: z.int().min(0).max(1e9).default(0),
  limit: z.int().min(1).max(maxLimit).default(defaultLimit),
});

export const sliceOf = <Item>(item: z.ZodType<Item>) => z.object({ items: z.array(item), total: z.number() });

const letter = z.enum(LETTERS);
const category = z.enum(CATEGORY_IDS);
const score = z.number().nullable();

export const findingSchema: z.ZodType<Finding> = z.looseObject({
  message: z.string(),
  operation: z.string().optional(),
  pointer: z.string().optional(),
  line: z.number().optional(),
  exchange: z.string().optional(),
  curl: z.string().optional(),
});

export const operationSchema: z.ZodType<OperationResult> = z.looseObject({
  method: z.string(),
  path: z.string(),
  tags: z.array(z.string()),
  list: z.boolean(),
  readiness: score,
});

const resultSchema: z.ZodType<GradeResult> = z.looseObject({
  target: z.string(),
  mode: z.enum(["live", "document"]),
  rubric: z.string(),
  grade: letter.nullable(),
  score,
  notGraded: z.string().optional(),
  caps: z.array(z.string()),
  notices: z.array(z.string()),
  contract: z.looseObject({ source: z.string(), kind: z.enum(["openapi", "mcp"]) }).nullable(),
  categories: z.array(z.object({ id: category, score })),
  readiness: z.object({ score, listScore: score }),
  fixes: z.array(z.string()),
  operations: z.array(operationSchema),
  checks: z.array(
    z.looseObject({
      id: z.string(),
      category,
      weight: z.number(),
      title: z.string(),
      expected: z.string(),
      fix: z.string(),
      verdict: z.enum(["pass", "fail", "not-applicable", "inconclusive"]),
      summary: z.string(),
      passed: z.number(),
      failed: z.number(),
      points: z.number(),
      findings: z.array(findingSchema),
    }),
  ),
});

export const reportViewSchema: z.ZodType<ReportView> = z.object({
  receiptId: z.string(),
  issuedAt: z.string(),
  host: z.string().nullable(),
  sample: z.boolean(),
  expiresAt: z.string().nullable(),
  result: resultSchema,
  totals: z.object({ findings: z.record(z.string(), z.number()), operations: z.number() }),
  trend: z.array(z.object({ receiptId: z.string(), issuedAt: z.string(), grade: letter, score: z.number() })),
});

const progress = z.object({
  stage: z.enum(["discovery", "contract", "probes", "judging"]),
  request: z.object({ method: z.string(), url: z.string(), outcome: z.string(), ms: z.number() }).optional(),
});

export const runViewSchema: z.ZodType<RunView> = z.discriminatedUnion("state", [
  z.object({ state: z.literal("running"), runId: z.string(), steps: z.array(progress) }),
  z.object({ state: z.literal("done"), path: z.string(), receiptId: z.string(), deleteToken: z.string().optional() }),
  z.object({ state: z.literal("failed"), message: z.string() }),
]);
