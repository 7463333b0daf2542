import { sql } from "kysely";
import type { Database } from "@/db/client";

export interface JobOptions {
  /** By the database's clock; at once unless given. */
  runAt?: Date;
  /** A waiting job with the same key is replaced. */
  key?: string;
  /** A task that rejects is tried again, later each time; 25 times unless given. */
  maxAttempts?: number;
}

/** Adds a job for a task of server/worker/tasks.ts. It exists only if the transaction commits. */
export async function enqueue(
  transaction: Database,
  task: string,
  payload: object,
  { runAt, key, maxAttempts }: JobOptions = {},
): Promise<void> {
  await sql`
    select from graphile_worker.add_job(
      ${task}, ${JSON.stringify(payload)}::json,
      run_at => ${runAt ?? null}::timestamptz, job_key => ${key ?? null}::text, max_attempts => ${maxAttempts ?? null}::int
    )
  `.execute(transaction);
}

export const RUN_DUE = "runDueMonitors";

/** One job for all that is due, however many workers ask. It is not tried again, because the next tick asks anew. */
export async function enqueueDueRuns(db: Database, now: Date): Promise<void> {
  await sql`
    select graphile_worker.add_job(${RUN_DUE}, job_key => ${RUN_DUE}, max_attempts => 1)
    where exists (select from due_monitors(${now}))
  `.execute(db);
}

/** graphile-worker keeps a job that has used up its tries for ever. */
export async function forgetFailedJobs(db: Database): Promise<void> {
  await sql`
    select from graphile_worker.complete_jobs(array(
      select id from graphile_worker.jobs
      where attempts >= max_attempts and locked_at is null and updated_at < now() - interval '1 day'
    ))
  `.execute(db);
}
