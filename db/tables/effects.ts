import type { ColumnType, Generated } from "kysely";
import type { AdapterName, EffectVerdict } from "@/lib/effect/result";

/** Written once, and never updated. */
type Fixed<Value> = ColumnType<Value, Value, never>;

export interface EffectTables {
  /** `source` is JSON. `secret` is sealed to it. */
  effect_connections: {
    id: string;
    workspace_id: string;
    name: string;
    adapter: AdapterName;
    source: Fixed<string>;
    secret: Uint8Array | null;
    created_at: Date;
  };
  /** A contract outlives its connection, so `connection_id` is no foreign key. `expected` is canonical JSON. */
  effect_contracts: {
    id: Generated<string>;
    number: Generated<string>;
    workspace_id: Fixed<string>;
    idempotency_key: Fixed<string>;
    connection_id: Fixed<string>;
    target: Fixed<string>;
    repository: Fixed<string | null>;
    correlation_key: Fixed<string>;
    expected: Fixed<string>;
    marker: Fixed<string>;
    marker_issued_at: Fixed<Date>;
    created_at: Fixed<Date>;
  };
  /** The last three are null while a process, which keeps `claimed_until` ahead, is scanning. `result` is JSON. */
  effect_verifications: {
    id: Generated<string>;
    number: Generated<string>;
    contract_id: string;
    idempotency_key: string;
    claimed_until: Date;
    verdict: EffectVerdict | null;
    result: string | null;
    receipt_id: string | null;
  };
  effect_fixture_issues: { connection_id: string; number: number; issue: string };
}
