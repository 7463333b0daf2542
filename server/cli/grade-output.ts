import type { GradeResult } from "@/lib/grade/result";
import { type Letter, reaches } from "@/lib/grade/rubric";
import type { GradeRun } from "@/server/core/grade/request";
import { GRADE_JUDGE } from "@/server/core/grade/version";
import { localStamp } from "@/server/core/local-stamp";
import { plain } from "@/server/core/render/escape";
import { gradeMarkdown } from "@/server/core/render/grade-markdown";
import { gradeText } from "@/server/core/render/grade-text";
import { emit, type OutputOptions, saveFile, wantsColour } from "./output";

export interface GradeOutputOptions extends OutputOptions {
  receipt?: string;
  minGrade?: Letter;
  minScore?: number;
}

async function saveReceipt(path: string, run: GradeRun): Promise<void> {
  const { draftReceipt, receiptText } = await import("@/server/core/attest");
  await saveFile(path, receiptText(draftReceipt({ kind: "grade", judge: GRADE_JUDGE, ...run }, localStamp()), null));
}

function rendered(result: GradeResult, options: OutputOptions): string {
  if (options.format === "json")
    return JSON.stringify(result, null, process.stdout.isTTY && !options.out ? 2 : undefined);
  return options.format === "md" ? gradeMarkdown(result) : gradeText(result, wantsColour(options));
}

function shortfallOf({ grade, score }: GradeResult, { minGrade, minScore }: GradeOutputOptions): string | undefined {
  if (grade && minGrade && !reaches(grade, minGrade)) return `The grade ${grade} is below --min-grade ${minGrade}.`;
  if (score !== null && minScore !== undefined && score < minScore)
    return `The score ${score} is below --min-score ${minScore}.`;
  return undefined;
}

/** Prints a grade, saves its receipt, and gives the exit code. */
export async function finish(run: GradeRun, options: GradeOutputOptions): Promise<number> {
  const { result } = run;
  // Each is tried whatever becomes of the other, so that one bad path does not lose the run.
  const written = await Promise.allSettled([
    emit(rendered(result, options), options),
    options.receipt && saveReceipt(options.receipt, run),
  ]);
  for (const outcome of written) if (outcome.status === "rejected") throw outcome.reason;

  const complaint = result.notGraded ?? shortfallOf(result, options);
  if (complaint === undefined) return 0;
  const alreadyOnScreen = result.notGraded && options.format === "text" && !options.out && process.stdout.isTTY;
  if (!alreadyOnScreen) process.stderr.write(`assay: ${plain(complaint)}\n`);
  return result.notGraded ? 3 : 1;
}
