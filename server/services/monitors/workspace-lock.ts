import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import { objectOf } from "@/lib/json";
import type { PlanId } from "@/lib/plans";
import { lockWorkspace } from "../accounts/workspaces";

const DEADLOCK = "40P01";
const ATTEMPTS = 3;

/**
 * Whoever counts or changes a workspace's monitors, credentials or hosts holds its lock, in any process. `work` is
 * repeated when it loses a deadlock, as a change to many monitors can against a batch of their runs.
 */
export async function inWorkspace<Result>(
  db: Database,
  workspaceId: string,
  work: (transaction: Database, plan: PlanId) => Promise<Result>,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await db.transaction().execute(async (transaction) => {
        const workspace = await lockWorkspace(transaction, workspaceId);
        if (!workspace) throw new Problem("not-found", "This workspace has been deleted.");
        return work(transaction, workspace.plan);
      });
    } catch (error) {
      if (objectOf(error).code !== DEADLOCK || attempt === ATTEMPTS) throw error;
    }
  }
}
