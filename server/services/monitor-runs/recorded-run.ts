import type { Reading } from "@/lib/monitors/reading";

/** A run as alerts see it, inside the transaction that records it. */
export interface RecordedRun {
  monitor: {
    id: string;
    workspaceId: string;
    name: string;
    kind: string;
    target: string;
    everySeconds: number;
    /** JSON: its alert rules. */
    alerts: string;
  };
  at: Date;
  receiptId: string;
  reading: Reading;
  alertState: string | null;
}

/** What `monitor_runs.detail` holds. */
export type RunDetail = Pick<Reading, "summary" | "grade" | "outcome" | "changes">;
