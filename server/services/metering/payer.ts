import type { Database } from "@/db/client";
import type { WorkKind } from "@/lib/prices";

export interface Quote {
  kind: WorkKind;
  micros: number;
}

/** A run that is being stored. */
export interface Settlement {
  receiptId: string;
  /** False for one that told nothing, such as an UNVERIFIED outcome. */
  isCharged: boolean;
  monitorId?: string;
}

/** Money set aside for one run. */
export interface Hold {
  /** Called once at most, last in the transaction that stores the run's receipt. To reject is to undo that. */
  commit(transaction: Database, settlement: Settlement): Promise<void>;
  /** Called once, last, however the work ended. It must do no harm after a commit. */
  release(): Promise<void>;
}

/** A workspace, or anyone else who can pay. */
export interface Payer {
  /** What its free runs are counted against. */
  id: string;
  workspaceId?: string;
  freeRunsPerHour: number;
  /** Rejects with a `Problem` that says why it cannot pay. */
  reserve(quote: Quote): Promise<Hold>;
}
