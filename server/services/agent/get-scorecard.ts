import { z } from "zod";
import { clip } from "@/lib/clip";
import { Problem } from "@/lib/errors";
import { findingSchema, operationSchema } from "../grade/schemas";
import { defineTool, type Held, type Range } from "./lab";
import { HANDLE_SCHEME, headOf, headSchema } from "./summary";

/** A page stays under 2,000 tokens even with paths as long as Microsoft Graph's. */
const PER_PAGE = { checks: 17, findings: 8, operations: 15 };

type Page = { list: keyof typeof PER_PAGE; check?: string; range: Range };

const VERDICT_ORDER = ["fail", "inconclusive", "pass", "not-applicable"];

/** The checks, worst first; then each failing check's findings; then the operations. */
function pagesOf({ result, totals }: Held): { checks: Held["result"]["checks"]; pages: Page[] } {
  const checks = result.checks.toSorted(
    (a, b) => VERDICT_ORDER.indexOf(a.verdict) - VERDICT_ORDER.indexOf(b.verdict) || b.points - a.points,
  );
  const split = (list: Page["list"], total: number, check?: string): Page[] =>
    Array.from({ length: Math.ceil(total / PER_PAGE[list]) }, (_, at) => ({
      list,
      check,
      range: { offset: at * PER_PAGE[list], limit: PER_PAGE[list], total },
    }));
  const findings = checks.flatMap(({ id }) => split("findings", totals.findings[id] ?? 0, id));
  return { checks, pages: [...split("checks", checks.length), ...findings, ...split("operations", totals.operations)] };
}

export const getScorecard = defineTool({
  name: "getScorecard",
  description:
    "Reads the whole scorecard behind a `readiness://` handle, a page at a time: the checks, worst first, then each failing check's findings, then the operations.",
  effect: "reads",
  route: "GET /scorecards/{scorecardId}",
  abridgeable: true,
  input: z.object({
    scorecardId: z
      .string()
      .regex(/^[0-9a-f]{32}$/, "must be 32 hex digits")
      .describe("The `scorecardId` of a grade, which is also its receipt's id."),
    page: z
      .int()
      .min(1)
      .default(1)
      .describe("Counts from 1. A failing check gives the `findingsPage` where its findings start."),
  }),
  output: headSchema.pick({ grade: true, score: true, target: true, scorecardId: true, reportUrl: true }).extend({
    page: z.number(),
    pages: z.number(),
    next: z.string().nullable().describe("The handle of the next page; null on the last."),
    checks: z
      .array(
        z.object({
          id: z.string(),
          verdict: z.string(),
          points: z.number(),
          summary: z.string(),
          findingsPage: z.number().optional(),
        }),
      )
      .optional(),
    check: z
      .object({ id: z.string(), expected: z.string(), fix: z.string() })
      .optional()
      .describe("The check that this page's findings are of."),
    findings: z.array(findingSchema).optional(),
    operations: z.array(operationSchema).optional(),
  }),
  async run({ scorecardId, page }, lab) {
    const { head, held } = await headOf(lab, scorecardId);
    const { checks, pages } = pagesOf(held);
    const shown = pages[page - 1];
    if (!shown)
      throw new Problem("bad-input", `The request is not valid at page (this scorecard has ${pages.length}).`);
    const { grade, score, target, reportUrl } = head;
    const next = page < pages.length ? `${HANDLE_SCHEME}${scorecardId}?page=${page + 1}` : null;
    const frame = { grade, score, target, scorecardId, reportUrl, page, pages: pages.length, next };

    const { list, range } = shown;
    if (list === "operations") return { ...frame, operations: await lab.operations(scorecardId, range) };
    const check = checks.find(({ id }) => id === shown.check);
    if (check)
      return {
        ...frame,
        check: { id: check.id, expected: check.expected, fix: check.fix },
        findings: await lab.findings(scorecardId, check.id, range),
      };
    return {
      ...frame,
      checks: checks.slice(range.offset, range.offset + range.limit).map(({ id, verdict, points, summary }) => ({
        id,
        verdict,
        points,
        summary: clip(summary, 200),
        findingsPage: verdict === "fail" ? pages.findIndex((each) => each.check === id) + 1 : undefined,
      })),
    };
  },
});
