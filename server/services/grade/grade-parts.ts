import type { GradeResult } from "@/lib/grade/result";
import type { ReportView } from "@/lib/grade/views";

/** The names of the views that are stored with a grade's receipt. */
export const GRADE_PARTS = {
  opening: "opening",
  json: "report.json",
  markdown: "report.md",
  fixes: "fixes.md",
  operations: "operations",
  findings: (check: string) => `findings/${check}`,
};

/** Stands for the server's address in stored markdown, so that its links survive a move to another address. */
export const OWN_ORIGIN = "https://own-origin.invalid";

export type Opening = Pick<ReportView, "sample" | "result" | "totals">;

const FIRST_FINDINGS = 5;
const FIRST_OPERATIONS = 50;

export const openingOf = (result: GradeResult, sample: boolean): Opening => ({
  sample,
  result: {
    ...result,
    operations: result.operations.slice(0, FIRST_OPERATIONS),
    checks: result.checks.map((check) => ({ ...check, findings: check.findings.slice(0, FIRST_FINDINGS) })),
  },
  totals: {
    findings: Object.fromEntries(result.checks.map(({ id, findings }) => [id, findings.length])),
    operations: result.operations.length,
  },
});
