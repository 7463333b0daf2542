import type { GradeResult } from "@/lib/grade/result";

/** The operations that the next run probes first: those that a live check found fault with. */
export function failedOperations(result: GradeResult): string[] {
  const seenLive = result.checks.flatMap(({ findings }) => findings.filter(({ exchange }) => exchange !== undefined));
  return [...new Set(seenLive.flatMap(({ operation }) => operation ?? []))].sort();
}
