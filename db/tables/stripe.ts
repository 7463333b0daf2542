import type { Generated } from "kysely";
import type { Big } from "./ledger";

export interface StripeTables {
  /** What Stripe last said of a workspace's subscription. The status and the period are null before the first one. */
  stripe_customers: {
    workspace_id: string;
    customer_id: string;
    status: string | null;
    period_start: Date | null;
    period_end: Date | null;
    /** When a cancellation will take effect. */
    ends_at: Date | null;
    /** Set by a failed payment, and kept until one succeeds. */
    grace_until: Date | null;
    /** Pro came from the subscription and not from the operator, so it goes with the subscription. */
    gave_plan: Generated<boolean>;
    /** The last entry of the ledger that is in a batch. */
    batched_through: Big;
    synced_at: Date;
  };
  /** The outbox. A row is one meter event, and its id is the event's identifier. */
  stripe_batches: {
    id: Generated<string>;
    workspace_id: string;
    micros: Big;
    /** Of its latest usage. */
    at: Date;
    state: Generated<"waiting" | "delivered" | "written off">;
    first_sent_at: Date | null;
  };
}
