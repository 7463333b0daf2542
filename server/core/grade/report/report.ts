import { clip } from "@/lib/clip";
import type { CheckResult, Finding, GradeInput, GradeResult } from "@/lib/grade/result";
import {
  CAPPED_LETTER,
  CATEGORY_IDS,
  type CategoryId,
  type Letter,
  letterFor,
  RUBRIC_VERSION,
  reaches,
  UNVERIFIED_LETTER,
} from "@/lib/grade/rubric";
import type { Evidence } from "../../evidence";
import type { Operation } from "../../openapi/model";
import type { Subject } from "../check";
import { FindingWriter } from "./findings";
import { readinessOf } from "./readiness";
import { categoryShare, type Mark, scoreOf } from "./score";
import { summaryOf } from "./summary";
import type { Tally } from "./tally";

/** What the judge of a document or of a live API knows beyond the checks' tallies. */
export interface Circumstances extends Pick<GradeResult, "notices" | "contract" | "lookedAt" | "notGraded"> {
  /** The categories that score 0 for want of a contract. */
  forfeited?: readonly CategoryId[];
  probed?: Map<Operation, NonNullable<GradeResult["operations"][number]["live"]>>;
}

/** What a missing contract costs is counted as this check's. */
const CONTRACT_CHECK = "openapi";
const MAX_EVIDENCE_SHOWN = 5;
const MAX_SUMMARY = 120;

export const marksOf = (tallies: Tally[], mended: (tally: Tally) => boolean = () => false): Mark[] =>
  tallies.flatMap((tally) => {
    const { check, passed, failed } = tally;
    if (passed + failed === 0 && !mended(tally)) return [];
    return { category: check.category, weight: check.weight, share: mended(tally) ? 1 : passed / (passed + failed) };
  });

function pointsOf(tally: Tally, tallies: Tally[], forfeited: readonly CategoryId[]): number {
  if (tally.verdict !== "fail") return 0;
  const regained = tally.check.id === CONTRACT_CHECK ? forfeited : [];
  const marks = [
    ...marksOf(tallies, (other) => other === tally).filter(({ category }) => !regained.includes(category)),
    ...regained.map((category) => ({ category, weight: 1, share: 1 })),
  ];
  const after = scoreOf(marks, regained.length > 0 ? [] : forfeited);
  return Math.round(10 * (after - scoreOf(marksOf(tallies), forfeited))) / 10;
}

const capsGrade = ({ check, judgements }: Tally) =>
  check.caps && judgements.some(({ outcome }) => outcome.verdict === "fail" && outcome.faults.some((f) => f.confirmed));

const atMost = (letter: Letter, ceiling: Letter) => (reaches(letter, ceiling) ? ceiling : letter);

function checkResult(tally: Tally, findings: Finding[], points: number): CheckResult {
  const { check, verdict, passed, failed, judgements } = tally;
  const { id, category, weight, title, expected, fix } = check;
  const shown = new Set<string>();
  for (const { outcome } of judgements) {
    if (outcome.verdict !== "fail" && outcome.exchange && shown.size < MAX_EVIDENCE_SHOWN)
      shown.add(outcome.exchange.id);
  }
  const summary = summaryOf(tally, findings);
  const evidence = shown.size > 0 ? [...shown] : undefined;
  return { id, category, weight, title, expected, fix, verdict, summary, passed, failed, points, findings, evidence };
}

/** What lifts a cap comes first, since no points move the letter until it is mended. */
const bestFixes = (checks: CheckResult[], caps: string[]): string[] =>
  checks
    .filter(({ id, points }) => points > 0 || caps.includes(id))
    .sort((a, b) => Number(caps.includes(b.id)) - Number(caps.includes(a.id)) || b.points - a.points)
    .slice(0, 3)
    .map(({ id }) => id);

function checklistOf(tallies: Tally[]): GradeResult["ax"] {
  const items = tallies
    .flatMap(({ check, verdict }) =>
      check.ax ? { number: check.ax, check: check.id, earned: verdict === "pass" } : [],
    )
    .sort((a, b) => a.number - b.number);
  return { points: items.filter(({ earned }) => earned).length, items };
}

export function reportOf(
  { input, evidence, subject }: { input: GradeInput; evidence: Evidence; subject: Subject },
  tallies: Tally[],
  { forfeited = [], probed, notGraded, ...facts }: Circumstances,
): GradeResult {
  const graded = notGraded === undefined;
  const writer = new FindingWriter(evidence, subject.contract?.root.source);
  const checks = tallies.map((tally) =>
    checkResult(tally, writer.write(tally.judgements), graded ? pointsOf(tally, tallies, forfeited) : 0),
  );
  writer.addLines();

  const marks = marksOf(tallies);
  const score = Math.round(scoreOf(marks, forfeited));
  const caps = graded ? tallies.filter(capsGrade).map(({ check }) => check.id) : [];
  const verified = [...(probed?.values() ?? [])].includes("verified");
  const ceiling = caps.length > 0 ? CAPPED_LETTER : verified ? "A+" : UNVERIFIED_LETTER;
  const readiness = readinessOf(tallies);

  return {
    target: input.target,
    mode: input.mode,
    rubric: RUBRIC_VERSION,
    grade: graded ? atMost(letterFor(score), ceiling) : null,
    score: graded ? score : null,
    notGraded,
    caps,
    ...facts,
    categories: CATEGORY_IDS.map((id) => {
      const share = categoryShare(id, marks, forfeited);
      return { id, score: share === undefined ? null : Math.round(100 * share) };
    }),
    ax: subject.site && checklistOf(tallies),
    readiness: { score: readiness.score, listScore: readiness.listScore },
    fixes: bestFixes(checks, caps),
    operations: subject.operations.map((operation) => ({
      method: operation.method,
      path: operation.path,
      summary: operation.summary && clip(operation.summary, MAX_SUMMARY),
      tags: operation.tags,
      list: operation.list !== undefined,
      readiness: readiness.of(operation),
      live: probed?.get(operation),
    })),
    checks,
  };
}
