import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import { readRun } from "./store";

const POLL_MS = 25;

/** The id of the receipt that a run ends with. Throws the problem of one that fails. */
export async function awaitRun(db: Database, runId: string): Promise<string> {
  for (;;) {
    const run = await readRun(db, runId);
    if (!run || run.abandoned)
      throw new Problem("unavailable", "The server that was doing this run stopped; try again.");
    if (run.outcome && "code" in run.outcome) throw new Problem(run.outcome.code, run.outcome.message);
    if (run.outcome) return run.outcome.receiptId;
    await sleep(POLL_MS);
  }
}
