import { sql } from "kysely";
import type { Database } from "@/db/client";
import { secondsFromNow, secondsSince } from "@/db/time";
import type { ProblemCode } from "@/lib/errors";
import type { Progress } from "@/lib/grade/result";
import type { RunView } from "@/lib/grade/views";
import { digestOf } from "../../core/evidence";

/** A run with no heartbeat for this long has lost its process. */
const ABANDONED_SECONDS = 10;
/** A run's id can be used again this long after it started. */
export const RERUN_SECONDS = 60;

export type Outcome = { path: string; receiptId: string } | { code: ProblemCode; message: string };

export interface StoredRun {
  runId: string;
  steps: Progress[];
  outcome?: Outcome;
  abandoned: boolean;
  ageSeconds: number;
}

/** The right to write a run's row, which a takeover withdraws. */
export interface Claim {
  id_hash: string;
  attempt: string;
}

const abandoned = sql<boolean>`runs.outcome is null and runs.heartbeat_at < ${secondsFromNow(-ABANDONED_SECONDS)}`;
const rested = sql<boolean>`runs.outcome is not null and runs.started_at <= ${secondsFromNow(-RERUN_SECONDS)}`;

/** Of any number of processes that ask at once, one gets the claim. The id is stored hashed: it can be a secret. */
export const claimRun = (db: Database, runId: string): Promise<Claim | undefined> =>
  db
    .insertInto("runs")
    .values({ id_hash: digestOf(runId) })
    .onConflict((conflict) =>
      conflict
        .column("id_hash")
        .doUpdateSet({
          attempt: sql`default`,
          steps: "[]",
          outcome: null,
          started_at: sql`default`,
          heartbeat_at: sql`default`,
        })
        .where((row) => row.or([abandoned, rested])),
    )
    .returning(["id_hash", "attempt"])
    .executeTakeFirst();

const claimed = (db: Database, { id_hash, attempt }: Claim) =>
  db.updateTable("runs").where("id_hash", "=", id_hash).where("attempt", "=", attempt).where("outcome", "is", null);

/** False when the run is no longer this claim's. */
export async function beat(db: Database, claim: Claim, steps: Progress[]): Promise<boolean> {
  const update = claimed(db, claim).set({ steps: JSON.stringify(steps), heartbeat_at: sql`now()` });
  return (await update.executeTakeFirst()).numUpdatedRows > 0n;
}

export async function endRun(db: Database, claim: Claim, outcome: Outcome): Promise<void> {
  await claimed(db, claim)
    .set({ outcome: JSON.stringify(outcome) })
    .execute();
}

/** Lets another process take the run over at once. */
export async function abandonRun(db: Database, claim: Claim): Promise<void> {
  await claimed(db, claim)
    .set({ heartbeat_at: secondsFromNow(-ABANDONED_SECONDS - 1) })
    .execute();
}

export async function readRun(db: Database, runId: string): Promise<StoredRun | undefined> {
  const row = await db
    .selectFrom("runs")
    .select(["steps", "outcome", abandoned.as("abandoned"), secondsSince("started_at").as("ageSeconds")])
    .where("id_hash", "=", digestOf(runId))
    .executeTakeFirst();
  return (
    row && { ...row, runId, steps: JSON.parse(row.steps), outcome: row.outcome ? JSON.parse(row.outcome) : undefined }
  );
}

export function viewOf({ runId, steps, outcome, abandoned }: StoredRun): RunView {
  if (abandoned) return { state: "failed", message: "The server that was doing this run stopped; try again." };
  if (!outcome) return { state: "running", runId, steps };
  return "code" in outcome ? { state: "failed", message: outcome.message } : { state: "done", ...outcome };
}
