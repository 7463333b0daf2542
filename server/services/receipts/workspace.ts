/// <reference lib="es2024.string" />
import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import type { ListedVerdict } from "@/lib/receipt/listing";
import type { Signer } from "../../core/signing";
import type { Runtime } from "../../runtime/runtime";
import { keptSince } from "../monitor-runs/retention";
import type { PackedReceipt } from "./pack";
import { deleteReceipts, storeReceipt } from "./write";

const LABEL_LENGTH = 300;
const PRUNED_AT_ONCE = 50;

export interface Listing {
  workspaceId: string;
  /** What was verified, in a line that people search. It may hold what a user or a target wrote, but no secret. */
  label: string;
  verdict: ListedVerdict;
  /** An id that the runs of one thing share, by which they can be listed. */
  subject?: string;
}

/** Text as a `text` column takes it, on one line. */
export const plainLine = (text: string, length: number): string =>
  text
    .replace(/\p{Cc}+/gu, " ")
    .slice(0, length)
    .toWellFormed();

/**
 * Signs a receipt of any kind and stores it as a workspace's, within the caller's transaction. It is private until it
 * is shared, is kept as long as the plan keeps history, and goes with the workspace. Returns its id.
 */
export async function storeWorkspaceReceipt(
  transaction: Database,
  packed: PackedReceipt,
  { signer, workspaceId, label, verdict, subject }: Listing & { signer: Signer },
): Promise<string> {
  const listed = { workspace_id: workspaceId, label: plainLine(label, LABEL_LENGTH), verdict, subject };
  const id = await storeReceipt(transaction, packed, { signer, expiresAt: null, listed });
  const stored = await transaction
    .selectFrom("receipts")
    .select("workspace_id")
    .where("id", "=", id)
    .executeTakeFirst();
  if (stored?.workspace_id !== workspaceId)
    throw new Problem("conflict", "An identical receipt was issued in the same instant; ask again.");
  return id;
}

/** Removes the workspaces' own receipts that their plans no longer keep. */
export async function pruneWorkspaceReceipts({ db, now }: Runtime): Promise<void> {
  const workspaces = await db
    .selectFrom("workspaces")
    .select(["id", "plan", "downgraded_at"])
    .select(({ selectFrom }) =>
      selectFrom("receipts")
        .select(({ fn }) => fn.min("issued_at").as("oldest"))
        .whereRef("receipts.workspace_id", "=", "workspaces.id")
        .as("oldest"),
    )
    .execute();
  for (const { id, oldest, ...workspace } of workspaces) {
    const before = keptSince(workspace, now());
    if (!oldest || oldest >= before) continue;
    const old = db
      .selectFrom("receipts")
      .select("id")
      .where("workspace_id", "=", id)
      .where("issued_at", "<", before)
      .limit(PRUNED_AT_ONCE);
    for (let rows = await old.execute(); rows.length > 0; rows = await old.execute()) {
      await deleteReceipts(
        db,
        rows.map((row) => row.id),
      );
    }
  }
}
