import type { ColumnType, Generated } from "kysely";
import type { PlanId } from "@/lib/plans";
import type { WorkKind } from "@/lib/prices";

/** PostgreSQL's `bigint`, which the driver reads as text. */
export type Big<Null = never> = ColumnType<string | Null, number | Null | undefined, number | Null>;

/** Amounts are in micro-dollars. */
export interface LedgerTables {
  /** Running totals of the ledger. Whoever adds an entry holds this row's lock, so a workspace's ids rise as they commit. */
  billing_accounts: {
    workspace_id: string;
    /** As it was when the account was last written. */
    plan: PlanId;
    /** A subscription sets the period, and pays for the meter. */
    subscribed: Generated<boolean>;
    period_start: Date;
    period_end: Date;
    /** The most for the meter in a period. Null until an owner sets it. */
    ceiling: Big<null>;
    /** What is left of those that were bought. */
    credits: Big;
    allowance_used: Big;
    credits_used: Big;
    meter_used: Big;
    /** What could still be spent when the account was last written; null for no limit. */
    room: Big<null>;
    /** 1 from the warning, and 2 once work has stopped. `told` is the highest that the owners have heard of. */
    level: Generated<number>;
    told: Generated<number>;
  };
  ledger: {
    id: Generated<string>;
    at: Date;
    workspace_id: string;
    kind: WorkKind | "credit";
    runs: number;
    /** What was drawn from each. Credits that are granted are negative. */
    allowance: number;
    credits: Big;
    meter: number;
    /** A subscription was in force, so `meter` is for Stripe. */
    owed: boolean;
    key_id: string | null;
    /** Of an entry with one run. It takes half the room of a list. */
    monitor_id: string | null;
    /** Of an entry with several: one for each. */
    monitor_ids: string[] | null;
    /** The receipt of a run on request, or what paid for credits. */
    reference: string | null;
  };
  reservations: { id: string; workspace_id: string; key_id: string | null; micros: Big; expires_at: Date };
  /** Sums of the present period's entries, for reading. */
  usage_days: {
    workspace_id: string;
    period_start: Date;
    day: string;
    kind: WorkKind;
    monitor_id: string | null;
    runs: number;
    micros: Big;
    through_id: Big;
  };
  free_runs: { payer: string; hour: Date; runs: number };
}
