import { z } from "zod";
import { clip } from "@/lib/clip";
import { CATEGORY_IDS, LETTERS } from "@/lib/grade/rubric";
import type { Lab } from "./lab";

export const HANDLE_SCHEME = "readiness://";

const score = z.number().nullable();

export const headSchema = z.object({
  grade: z.enum(LETTERS).nullable().describe("Null when it could not be graded; `notGraded` says why."),
  score: score.describe("From 0 to 100."),
  target: z.string(),
  notGraded: z.string().optional(),
  caps: z.array(z.string()).describe("Checks that hold the letter at C, for a contradiction seen twice."),
  notices: z.array(z.string()),
  ax: z
    .object({ points: z.number() })
    .optional()
    .describe("The ten-point agent-experience checklist; live grades only."),
  readiness: z.object({ score, listScore: score }),
  categories: z.array(z.object({ id: z.enum(CATEGORY_IDS), score })),
  operationCount: z.number(),
  issuedAt: z.string(),
  scorecardId: z.string(),
  handle: z.string().describe("The resource that holds the whole scorecard, by page."),
  receiptId: z.string().optional().describe("Of the signed receipt; a local run has none."),
  reportUrl: z.string().optional(),
});

export const summarySchema = headSchema.extend({
  fixes: z
    .array(
      z.object({
        check: z.string(),
        points: z.number(),
        summary: z.string(),
        fix: z.string(),
        example: z.string().optional(),
      }),
    )
    .describe("The three fixes worth most."),
  failed: z.array(z.string()).describe("The ids of all checks that failed."),
  inconclusive: z.array(z.string()),
  result: z
    .looseObject({})
    .optional()
    .describe('The whole result, as the command line prints it; only with `detail: "full"`.'),
});

export const detailField = z
  .enum(["summary", "full"])
  .default("summary")
  .describe("`full` adds every check, finding and operation, which can be very long.");

export async function headOf(lab: Lab, id: string) {
  const held = await lab.report(id);
  const { result, totals, issuedAt, url } = held;
  const { grade, score, caps, ax, readiness, categories } = result;
  const missing =
    result.contract === null && !result.notGraded ? ["No contract found, so the contract's categories score 0."] : [];
  const head: z.output<typeof headSchema> = {
    grade,
    score,
    target: clip(result.target, 200),
    notGraded: result.notGraded && clip(result.notGraded, 300),
    caps,
    notices: [...missing, ...result.notices].map((notice) => clip(notice, 200)),
    ax: ax && { points: ax.points },
    readiness,
    categories,
    operationCount: totals.operations,
    issuedAt,
    scorecardId: id,
    handle: HANDLE_SCHEME + id,
    receiptId: url && id,
    reportUrl: url,
  };
  return { head, held };
}

/** Its size does not grow with the API's. */
export async function summaryOf(
  lab: Lab,
  id: string,
  detail: "summary" | "full",
): Promise<z.output<typeof summarySchema>> {
  const { head, held } = await headOf(lab, id);
  const { checks, fixes } = held.result;
  const having = (verdict: string) => checks.filter((check) => check.verdict === verdict).map((check) => check.id);
  return {
    ...head,
    fixes: fixes
      .flatMap((best) => checks.filter((check) => check.id === best))
      .map(({ id: check, points, summary, fix, findings: [first] }) => ({
        check,
        points,
        summary: clip(summary, 160),
        fix,
        example: first?.operation && clip(`${first.operation}: ${first.message}`, 200),
      })),
    failed: having("fail"),
    inconclusive: having("inconclusive").length === checks.length ? [] : having("inconclusive"),
    result: detail === "full" ? { ...(await lab.wholeResult(id)) } : undefined,
  };
}
