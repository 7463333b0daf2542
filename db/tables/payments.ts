import type { Generated } from "kysely";
import type { WorkKind } from "@/lib/prices";

/** A settlement is `unknown` from before it is asked for, so that a crash leaves the truth behind. */
export type PaymentState = "running" | "free" | "unknown" | "settled" | "failed";

export interface PaymentTables {
  /** One for each x402 payment that was verified. */
  payments: {
    /** The network, token, payer and nonce, which a chain honours once. */
    id: string;
    /** A keyed digest of the signed payment, and of the request that it was sent with. */
    request: string;
    state: PaymentState;
    /** Who may write the row, and until when unless they renew it. */
    attempt: string;
    busy_until: Date | null;
    payer: string;
    network: string;
    asset: string;
    /** In the token's smallest unit. */
    amount: string;
    kind: WorkKind;
    micros: number;
    valid_before: Date;
    /** The signed payment, sealed. Null once nothing more can be learnt of it. */
    payload: Uint8Array | null;
    /** No transfer of this payment is in an earlier block. */
    from_block: string | null;
    /** When the facilitator last found it unspent. */
    unused_at: Date | null;
    receipt_id: string | null;
    /** Sealed JSON, for as long as the receipt is kept. */
    answer: Uint8Array | null;
    transaction: string | null;
    /** The facilitator's, for not settling. */
    reason: string | null;
    created_at: Generated<Date>;
  };
}
