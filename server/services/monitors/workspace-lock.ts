import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import { objectOf } from "@/lib/json";
import type { PlanId } from "@/lib/plans";

const DEADLOCK = "40P01";
const ATTEMPTS = 3;

/** Whoever counts or changes a workspace's monitors, credentials or hosts holds this first, in any process. */
export async function lockWorkspace(transaction: Database, workspaceId: string): Promise<PlanId> {
  const { plan } = await transaction
    .selectFrom("workspaces")
    .select("plan")
    .where("id", "=", workspaceId)
    // Weaker than "for update", so that runs and incidents which refer to the workspace do not wait.
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow(() => new Problem("not-found", "This workspace has been deleted."));
  return plan;
}

/** `work` is repeated when it loses a deadlock, as a change to many monitors can against a batch of their runs. */
export async function inWorkspace<Result>(
  db: Database,
  workspaceId: string,
  work: (transaction: Database, plan: PlanId) => Promise<Result>,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await db
        .transaction()
        .execute(async (transaction) => work(transaction, await lockWorkspace(transaction, workspaceId)));
    } catch (error) {
      if (objectOf(error).code !== DEADLOCK || attempt === ATTEMPTS) throw error;
    }
  }
}
