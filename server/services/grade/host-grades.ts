import { sql } from "kysely";
import type { Database } from "@/db/client";
import { secondsFromNow } from "@/db/time";
import { Problem } from "@/lib/errors";
import { parseTarget } from "@/lib/grade/target";
import { unlistings } from "../hosts/public-page";
import { RERUN_SECONDS } from "../runs/store";

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** The host that a segment of a `/grade/` address names, however it is spelled. */
export function hostFrom(segment: string): string {
  const { host, scheme, path } = parseTarget(decoded(segment));
  if (scheme || path) throw new Problem("bad-input", "A public grade belongs to a host alone, with no scheme or path.");
  return host;
}

const isGraded = sql<boolean>`(grade is not null)`;

/**
 * What a host's page shows: its last real grade. A host that never had one shows its failed attempt only until
 * it may be tried again, and one that its owner unlisted shows nothing.
 */
export const currentGrade = (db: Database, host: string) =>
  db
    .selectFrom("host_grades")
    .select("receipt_id as receiptId")
    .where("host", "=", host)
    .where((row) => row.or([isGraded, row("created_at", ">", secondsFromNow(-RERUN_SECONDS))]))
    .where((row) => row.not(row.exists(unlistings(db, host))))
    .orderBy(isGraded, "desc")
    .orderBy("position", "desc")
    .limit(1)
    .executeTakeFirst();

/** From the last real grade: a run that reached nothing does not clear what failed before it. */
export async function operationsToRetry(db: Database, host: string): Promise<string[]> {
  const last = await db
    .selectFrom("host_grades")
    .select("retry")
    .where("host", "=", host)
    .where(isGraded, "=", true)
    .orderBy("position", "desc")
    .limit(1)
    .executeTakeFirst();
  return last ? JSON.parse(last.retry) : [];
}
