import type { CategoryId, Letter } from "../grade/rubric";

/** `inconclusive` says nothing of the target: it is neither uptime nor downtime, and opens or closes no incident. */
export const RUN_STATUSES = ["up", "down", "inconclusive"] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export const CHANGE_TYPES = ["check-won", "check-lost", "breaking", "contract", "shape", "rubric"] as const;

/** Something that differs from the run before. `contract` is a change to the contract that breaks nothing. */
export interface RunChange {
  type: (typeof CHANGE_TYPES)[number];
  /** One sentence. It may quote the target. */
  text: string;
}

/** What a run of any kind tells history and alerts. The receipt holds the rest. */
export interface Reading {
  status: RunStatus;
  /** One sentence. It may quote the target. */
  summary: string;
  /** Null when nothing answered. For a run of several requests, their median. */
  ms: number | null;
  /** `partial` when a probe met an obstacle, so that a lower score need not mean a worse API. */
  grade?: {
    letter: Letter;
    score: number;
    rubric: string;
    categories: Partial<Record<CategoryId, number>>;
    partial: boolean;
  };
  /** Of an outcome. `preview` is of the verified value, and `value` is that when it is a number. */
  outcome?: { value: number | null; preview: string | null; agreeing: number; required: number; providers: number };
  changes: RunChange[];
  /** Nothing answered at all, which our own network may be to blame for. */
  unreachable?: true;
  /** When the target's TLS certificate ends, as an ISO time. */
  certificateExpiresAt?: string;
}
