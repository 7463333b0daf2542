import type { CheckResult, Finding, GradeResult } from "@/lib/grade/result";
import { contrastOf, headlineOf, placeOf } from "./grade-parts";
import { junitXml, type TestCase } from "./junit";

const FINDINGS_SHOWN = 50;

export const findingLine = (finding: Finding): string =>
  [finding.operation, finding.message, contrastOf(finding), placeOf(finding)].filter(Boolean).join(" · ");

function caseOf(
  { id, title, verdict, summary, findings, fix, weight }: CheckResult,
  fresh?: Map<string, Finding[]>,
): TestCase {
  const name = `${id}: ${title}`;
  if (verdict === "pass") return { name };
  if (verdict !== "fail") return { name, outcome: "skipped", message: `${verdict}: ${summary}` };
  if (weight === 0) return { name, outcome: "skipped", message: `Not scored: ${summary}` };
  if (fresh && !fresh.has(id))
    return { name, outcome: "skipped", message: `Nothing new since the baseline: ${summary}` };
  const lines = (fresh?.get(id) ?? findings).slice(0, FINDINGS_SHOWN).map(findingLine);
  return { name, outcome: "failure", message: summary, lines: [...lines, `Fix: ${fix}`] };
}

/** A case for the gate, then one for each check. `fresh` holds the findings that a baseline lacks, by check. */
export function gradeJunit(result: GradeResult, complaint: string | undefined, fresh?: Map<string, Finding[]>): string {
  const { target, checks, notGraded } = result;
  const gate: TestCase = {
    name: "grade",
    ...(complaint !== undefined && { outcome: notGraded ? "error" : "failure", message: complaint }),
  };
  const cases = [gate, ...checks.map((check) => caseOf(check, fresh))];
  return junitXml(target, [{ name: target, properties: { grade: headlineOf(result) }, cases }]);
}
