import type { ContractDiff } from "../diff";
import type { CheckResult, GradeResult } from "./result";
import type { CategoryId } from "./rubric";

/** In the order they are shown. `unclear` is any move to or from a verdict that says nothing of the API. */
export const MOVES = ["lost", "worse", "won", "better", "unclear"] as const;

export type Move = (typeof MOVES)[number];

export type CheckState = Pick<CheckResult, "verdict" | "summary" | "passed" | "failed">;

export interface CheckMove extends Pick<CheckResult, "id" | "title"> {
  move: Move;
  /** Null where that report's rubric has no such check. */
  from: CheckState | null;
  to: CheckState | null;
}

export interface GradeComparison {
  /** Null when either was not graded, or their rubrics differ. */
  scoreChange: number | null;
  /** Those whose score changed. */
  categories: { id: CategoryId; from: number | null; to: number | null }[];
  checks: CheckMove[];
  /** Null unless both reports have an OpenAPI document. */
  contract: ContractDiff | null;
  /** What a reader must know to read it rightly. */
  notices: string[];
}

export interface ComparedReport extends Pick<GradeResult, "target" | "grade" | "score"> {
  receiptId: string;
  issuedAt: string;
}

export interface ComparisonView extends GradeComparison {
  from: ComparedReport;
  to: ComparedReport;
}

export const comparePath = (from: string, to: string): string => `/compare?from=${from}&to=${to}`;
