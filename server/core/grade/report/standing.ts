import type { GradeResult } from "@/lib/grade/result";
import table from "../standing.json";

/** Where a document's score stands among the public APIs used for calibration. */
export function standingOf(score: number): GradeResult["standing"] {
  const atScore: number[] = table.atScore;
  if (table.among === 0) return undefined;
  const below = atScore.slice(0, score).reduce((sum, count) => sum + count, 0);
  return { percentile: Math.floor((100 * below) / table.among), among: table.among };
}
