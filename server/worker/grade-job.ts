import type { Progress } from "@/lib/grade/result";
import { receiptPath } from "@/lib/grade/views";
import { receiptId } from "@/lib/receipt/format";
import { draftReceipt, type Stamp } from "../core/attest";
import { type GradeMemory, gradeReading } from "../core/changes/grade-reading";
import { gradeKind } from "../core/grade/kind";
import type { GradeRequest, GradeRun } from "../core/grade/request";
import { failedOperations } from "../core/grade/retry";
import { runGrade } from "../core/grade/run";
import { fixesMarkdown } from "../core/render/fixes-markdown";
import { gradeMarkdown } from "../core/render/grade-markdown";
import { GRADE_PARTS, OWN_ORIGIN, openingOf } from "../services/grade/grade-parts";
import { jsonPart, listParts, packReceipt, textPart } from "../services/receipts/pack";

export interface GradeOrder {
  request: GradeRequest;
  allow: string[];
  stamp: Stamp;
}

/** Everything about a grade that costs time or memory: observing, judging, digesting, rendering and compressing. */
export async function gradeJob({ request, allow, stamp }: GradeOrder, onProgress: (step: Progress) => void) {
  const run = await runGrade(request, { allow, onProgress });
  const { rubric, grade, score } = run.result;
  return { receipt: packGrade(run, stamp), rubric, grade, score, retry: failedOperations(run.result) };
}

/** The same for a monitor, which also learns what changed since its run before. */
export async function monitorGradeJob(
  { request, allow, stamp, before }: GradeOrder & { before: GradeMemory | undefined },
  _onStep: (step: never) => void,
) {
  const run = await runGrade(request, { allow });
  return { receipt: packGrade(run, stamp), ...gradeReading(run, before) };
}

function packGrade(graded: GradeRun, stamp: Stamp) {
  const run = { ...graded, kind: gradeKind.name, judge: gradeKind.version };
  const { input, result } = run;
  const draft = draftReceipt(run, stamp);
  const id = receiptId(draft.digest);
  const page = OWN_ORIGIN + receiptPath(id);
  const parts = [
    jsonPart(GRADE_PARTS.opening, openingOf(result, input.sample === true)),
    jsonPart(GRADE_PARTS.json, { ...result, receiptId: id }),
    textPart(GRADE_PARTS.markdown, gradeMarkdown(result, { page, receipt: `${page}.json` })),
    textPart(GRADE_PARTS.fixes, fixesMarkdown(result)),
    ...listParts(GRADE_PARTS.operations, result.operations),
    ...result.checks.flatMap((check) => listParts(GRADE_PARTS.findings(check.id), check.findings)),
  ];
  return packReceipt(run, stamp, draft, parts);
}
