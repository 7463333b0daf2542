import type { GradeInput, GradeResult } from "@/lib/grade/result";
import type { Kind } from "../kind";
import { judgeGrade } from "./judge";
import { GRADE_JUDGE } from "./version";

export const gradeKind: Kind<GradeInput, GradeResult> = { name: "grade", version: GRADE_JUDGE, judge: judgeGrade };
