import type { GradeResult } from "@/lib/grade/result";
import type { Operation } from "../../openapi/model";
import type { Tally } from "./tally";

interface Count {
  passed: number;
  judged: number;
}

const percent = ({ passed, judged }: Count) => (judged > 0 ? Math.round((100 * passed) / judged) : null);

/** AI readiness is the plain share of readiness judgements that pass: for one operation, for the lists, and overall. */
export function readinessOf(tallies: Tally[]): GradeResult["readiness"] & { of(operation: Operation): number | null } {
  const overall = { passed: 0, judged: 0 };
  const lists = { passed: 0, judged: 0 };
  const byOperation = new Map<Operation, Count>();
  const add = (count: Count, passed: boolean) => {
    count.judged++;
    if (passed) count.passed++;
    return count;
  };

  for (const { judgements } of tallies.filter(({ check }) => check.readiness)) {
    for (const { operation, outcome } of judgements) {
      if (outcome.verdict !== "pass" && outcome.verdict !== "fail") continue;
      const passed = outcome.verdict === "pass";
      add(overall, passed);
      if (operation?.list) add(lists, passed);
      if (operation) byOperation.set(operation, add(byOperation.get(operation) ?? { passed: 0, judged: 0 }, passed));
    }
  }
  return {
    score: percent(overall),
    listScore: percent(lists),
    of: (operation) => percent(byOperation.get(operation) ?? { passed: 0, judged: 0 }),
  };
}
