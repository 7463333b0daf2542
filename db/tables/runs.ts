import type { Generated } from "kysely";
import type { Letter } from "@/lib/grade/rubric";
import type { RunStatus } from "@/lib/monitors/reading";
import type { Digest } from "@/lib/receipt/format";

export interface RunTables {
  /** `at` is when the run started, and rises along its monitor's chain. */
  monitor_runs: {
    monitor_id: string;
    at: Date;
    ms: number | null;
    status: RunStatus;
    receipt_id: string;
    /** JSON of `{summary, grade?, changes}`; null for a run that was up, with no grade and no change. */
    detail: string | null;
  };
  monitor_state: {
    monitor_id: string;
    /** These four are the monitor's as it was last scheduled. */
    workspace_id: string;
    heavy: boolean;
    every_seconds: number;
    revision: number;
    /** Null while it is paused. It moves on only when the slot's run is recorded. */
    next_at: Date | null;
    /** The sole right to record the next run. `claimed_slot` is null for a run that someone asked for. */
    claim: string | null;
    claimed_at: Date | null;
    claimed_slot: Date | null;
    claimed_until: Date | null;
    last_at: Date | null;
    last_status: RunStatus | null;
    last_ms: number | null;
    /** Plain text, with U+FFFD for any U+0000. */
    last_summary: string | null;
    /** Of the last run that gave a grade. */
    last_grade: Letter | null;
    last_score: number | null;
    last_receipt_id: string | null;
    last_digest: Digest | null;
    /** A letter for each of the last 30 runs, oldest first: u, d or i. */
    recent: Generated<string>;
    /** What the monitor's kind, and its alert rules, keep from one run to the next. */
    memory: string | null;
    alert_state: string | null;
    /** The number of the template in use, and the bytes that a better one might have saved. */
    template: Generated<number>;
    template_waste: Generated<number>;
    /** Stands for the rows of `monitor_bodies` that the last run needed. */
    bodies_key: string | null;
  };
  /** The texts of one run, against which those of later ones are compressed. */
  receipt_templates: { monitor_id: string; number: number; since: Date; content: string };
  /** One link for all of a monitor's runs that name a body. None of them is later than `named_until`. */
  monitor_bodies: { monitor_id: string; digest: Digest; named_until: Date };
  /** Bodies that lost a link, and may have none left. */
  loose_bodies: { id: Generated<string>; digest: Digest };
  /** Where pruning has reached. `statement` is the signed checkpoint, as JSON. */
  monitor_checkpoints: {
    monitor_id: string;
    through_at: Date;
    through_digest: Digest;
    runs: number;
    statement: string;
  };
  /** The processes that run monitors, and the names under which they hold graphile-worker's jobs. */
  instances: { id: string; secret_check: string; job_pools: Generated<string[]>; seen_at: Date };
}
