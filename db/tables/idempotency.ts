import type { Generated } from "kysely";

export interface IdempotencyTables {
  /** `id` and `request` are keyed digests. `answer` is sealed, and null while the first request is under way. */
  idempotency_keys: { id: string; request: string; answer: Uint8Array | null; created_at: Generated<Date> };
}
