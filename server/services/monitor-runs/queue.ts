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
