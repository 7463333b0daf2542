import { z } from "zod";
import { CHANGE_LEVELS, type ContractDiff } from "@/lib/diff";
import { type ComparisonView, MOVES } from "@/lib/grade/comparison";
import { CATEGORY_IDS, LETTERS } from "@/lib/grade/rubric";
import type { Exchange } from "@/lib/receipt/format";
import { compareGrades, contractExchanges } from "../core/grade/compare";
import { readOpening } from "./grade/reports";
import { isSameContract, storedContract } from "./grade/stored-contract";
import { spend } from "./rate-limits";
import { findReceipt, readExchanges } from "./receipts/read";
import { receiptIdSchema } from "./receipts/schemas";
import { type Context, defineUseCase } from "./use-case";

const DIFFS_PER_MINUTE = 20;

const score = z.number().nullable();
const report = z.object({
  receiptId: z.string(),
  issuedAt: z.string(),
  target: z.string(),
  grade: z.enum(LETTERS).nullable(),
  score,
});
const state = z
  .object({
    verdict: z.enum(["pass", "fail", "not-applicable", "inconclusive"]),
    summary: z.string(),
    passed: z.number(),
    failed: z.number(),
  })
  .nullable();
const place = z.object({ file: z.string().optional(), pointer: z.string(), line: z.number().optional() });
const change = z.object({
  rule: z.string(),
  level: z.enum(CHANGE_LEVELS),
  operation: z.string().nullable(),
  where: z.string(),
  message: z.string(),
  old: place,
  new: place,
  moreOperations: z.number().optional(),
});

const comparisonSchema: z.ZodType<ComparisonView> = z.object({
  from: report,
  to: report,
  scoreChange: score,
  categories: z.array(z.object({ id: z.enum(CATEGORY_IDS), from: score, to: score })),
  checks: z.array(z.object({ id: z.string(), title: z.string(), move: z.enum(MOVES), from: state, to: state })),
  contract: z
    .object({
      counts: z.record(z.enum(CHANGE_LEVELS), z.number()),
      changes: z.array(change),
      unresolved: z.array(z.string()),
    })
    .nullable(),
  notices: z.array(z.string()),
});

async function readSide(context: Context, receiptId: string) {
  const { issuedAt } = await findReceipt(context, receiptId);
  const [{ result }, exchanges] = await Promise.all([
    readOpening(context, receiptId),
    readExchanges(context, receiptId),
  ]);
  const { target, grade, score } = result;
  return { result, files: contractExchanges(result, exchanges), report: { receiptId, issuedAt, target, grade, score } };
}

async function diffOf(from: Exchange[], to: Exchange[], { runtime, caller }: Context): Promise<ContractDiff | null> {
  if (from.length === 0 || to.length === 0) return null;
  if (isSameContract(from, to)) {
    return { counts: { breaking: 0, warning: 0, compatible: 0 }, changes: [], unresolved: [] };
  }
  const { db, jobs } = runtime;
  const refusal = "You have compared many reports in the last minute";
  await spend(db, { key: `compare ${caller.address}`, perMinute: DIFFS_PER_MINUTE, refusal });
  const order = { from: await storedContract(db, from), to: await storedContract(db, to) };
  const bytes = [...order.from.bodies, ...order.to.bodies].reduce((sum, { content }) => sum + content.length, 0);
  return jobs.run("diff", order, { bytes, caller: caller.address });
}

export const compareReports = defineUseCase({
  name: "compareReports",
  description: "What changed between two grade reports: the score, checks won and lost, and the contract.",
  effect: "reads",
  access: "anyone",
  input: z.object({ from: receiptIdSchema, to: receiptIdSchema }),
  output: comparisonSchema,
  async handler(input, context) {
    const [from, to] = await Promise.all([readSide(context, input.from), readSide(context, input.to)]);
    const contract = await diffOf(from.files, to.files, context);
    return { from: from.report, to: to.report, ...compareGrades(from.result, to.result, contract) };
  },
});
