import type { GradeInput, GradeResult } from "@/lib/grade/result";
import type { Evidence } from "../evidence";
import { judgeDocument } from "./judge-document";
import { judgeLive } from "./judge-live";

export const judgeGrade = (input: GradeInput, evidence: Evidence): GradeResult =>
  input.mode === "live" ? judgeLive(input, evidence) : judgeDocument(input, evidence);
