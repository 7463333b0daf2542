import type { CheckResult, Finding, GradeResult } from "@/lib/grade/result";
import { CAPPED_LETTER } from "@/lib/grade/rubric";

/** The sentences and orders that every rendering of a grade shares. */

export const headlineOf = ({ grade, score }: GradeResult): string => (grade ? `${grade} (${score}/100)` : "Not graded");

export function factsOf({ ax, readiness, operations, standing, grade }: GradeResult): string[] {
  if (!grade) return [];
  const verified = operations.filter(({ live }) => live === "verified").length;
  return [
    ax && `AX ${ax.points}/10`,
    readiness.score !== null &&
      `AI readiness ${readiness.score}%${readiness.listScore === null ? "" : ` (lists ${readiness.listScore}%)`}`,
    operations.length > 0 &&
      `${operations.length} operation${operations.length === 1 ? "" : "s"}${ax ? `, ${verified} verified live` : ""}`,
    standing && `higher than ${standing.percentile}% of ${standing.among} public APIs`,
  ].filter((fact) => typeof fact === "string");
}

/** What a reader must know before the checks. */
export const warningsOf = ({ notGraded, contract, caps, notices }: GradeResult): string[] =>
  [
    notGraded ?? (contract === null && "No contract found, so the contract's categories score 0."),
    caps.length > 0 &&
      `Capped at ${CAPPED_LETTER}: the API was twice seen to contradict what it declares (${caps.join(", ")}).`,
    ...notices,
  ].filter((warning) => typeof warning === "string");

/** Worst first, with the best fixes leading. */
export function failuresOf({ checks, fixes }: GradeResult): CheckResult[] {
  const place = ({ id }: CheckResult) => (fixes.includes(id) ? fixes.indexOf(id) : fixes.length);
  return checks.filter(({ verdict }) => verdict === "fail").sort((a, b) => place(a) - place(b) || b.points - a.points);
}

export const worthOf = ({ points, weight }: CheckResult): string =>
  weight === 0 ? "not scored" : `+${points.toFixed(1)}`;

export function placeOf({ file, line, pointer }: Finding): string | undefined {
  if (pointer === undefined) return undefined;
  return `${file ?? ""}#${pointer}${line === undefined ? "" : `, line ${line}`}`;
}

export const contrastOf = ({ expected, seen }: Finding): string =>
  [expected && `expected ${expected}`, seen && `seen ${seen}`].filter(Boolean).join("; ");
