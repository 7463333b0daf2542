import type { Database } from "@/db/client";
import type { Signer } from "../../core/signing";
import type { PackedReceipt } from "./pack";
import { type Listing, storeWorkspaceReceipt } from "./workspace";
import { storeReceipt } from "./write";

export const UNLISTED_KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/** Stores a receipt that is in no list, and opens for whoever has its id until it expires. */
export const storeUnlistedReceipt = (transaction: Database, packed: PackedReceipt, signer: Signer): Promise<string> =>
  storeReceipt(transaction, packed, { signer, expiresAt: new Date(Date.parse(packed.issuedAt) + UNLISTED_KEPT_MS) });

/** The workspace's, or unlisted for a payer who has none. */
export const storePayersReceipt = (
  transaction: Database,
  packed: PackedReceipt,
  { workspaceId, ...listing }: Omit<Listing, "workspaceId"> & { workspaceId: string | undefined; signer: Signer },
): Promise<string> =>
  workspaceId === undefined
    ? storeUnlistedReceipt(transaction, packed, listing.signer)
    : storeWorkspaceReceipt(transaction, packed, { ...listing, workspaceId });
