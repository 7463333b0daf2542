import type { GradeResult, Progress } from "./result";
import type { Letter } from "./rubric";

/** A stored report, cut to what its page shows at first. The rest is fetched when a reader asks for it. */
export interface ReportView {
  receiptId: string;
  issuedAt: string;
  /** The host whose public page this grade belongs to; null for an unlisted report. */
  host: string | null;
  sample: boolean;
  /** When an unlisted report is deleted. */
  expiresAt: string | null;
  /** With only the first findings of each check, and the first operations. */
  result: GradeResult;
  /** How many there are in all: findings by check id, and operations. */
  totals: { findings: Record<string, number>; operations: number };
  /** The host's grades under the same rubric, oldest first, ending with this one. */
  trend: { receiptId: string; issuedAt: string; grade: Letter; score: number }[];
}

export type RunView =
  | { state: "running"; runId: string; steps: Progress[] }
  /** `path` is the report's page. `deleteToken` goes only to the caller who made an unlisted report. */
  | { state: "done"; path: string; receiptId: string; deleteToken?: string }
  | { state: "failed"; message: string };
