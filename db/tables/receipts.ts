import type { Generated } from "kysely";
import type { Letter } from "@/lib/grade/rubric";
import type { Digest } from "@/lib/receipt/format";
import type { ListedVerdict } from "@/lib/receipt/listing";

// Whatever a target wrote is kept as gzip bytes or as JSON text: `text` and `jsonb` refuse U+0000, and `jsonb`
// rewrites numbers.
export interface ReceiptTables {
  /** Public halves only. */
  signing_keys: { kid: string; x: string; created_at: Generated<Date> };
  /**
   * One table for every kind. `body` and `evidence` are the exact bytes that were digested. With a `template`, `body`
   * holds both, compressed against it.
   */
  receipts: {
    id: string;
    kind: string;
    digest: Digest;
    issued_at: Date;
    body: Uint8Array;
    evidence: Uint8Array | null;
    kid: string;
    signature: string;
    expires_at: Date | null;
    /** A monitor's receipt is private to its workspace until it is `shared`. */
    monitor_id: string | null;
    template: number | null;
    shared: Generated<boolean>;
    /** So is one that a workspace asked for. Only such a receipt has these four. */
    workspace_id: string | null;
    label: string | null;
    verdict: ListedVerdict | null;
    subject: string | null;
    /** Nobody can read it until its x402 payment is settled. */
    withheld: Generated<boolean>;
  };
  /** `size` is before compression. */
  bodies: { digest: Digest; size: number; content: Uint8Array };
  receipt_bodies: { receipt_id: string; digest: Digest };
  /** Views of a receipt that were worked out when it was made, so that reading one never parses the whole. */
  receipt_parts: { receipt_id: string; name: string; content: Uint8Array };
  delete_tokens: { token_hash: string; receipt_id: string };
  /** The runs behind each host's public page, in order. `grade` and `score` are null when not graded. */
  host_grades: {
    position: Generated<string>;
    host: string;
    receipt_id: string;
    rubric: string;
    grade: Letter | null;
    score: number | null;
    /** JSON: the operations that the next run probes first. */
    retry: string;
    created_at: Generated<Date>;
  };
  /** Runs under way or just ended. A host's public runs reuse one row, and `attempt` says whose it is now. */
  runs: {
    id_hash: string;
    attempt: Generated<string>;
    /** JSON, as is `outcome`, which is null while the run goes on. */
    steps: Generated<string>;
    outcome: string | null;
    started_at: Generated<Date>;
    heartbeat_at: Generated<Date>;
  };
  rate_limits: { key: string; used: number; resets_at: Date };
}
