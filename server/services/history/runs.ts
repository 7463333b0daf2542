import { sql } from "kysely";
import { z } from "zod";
import type { Database } from "@/db/client";
import { RANGE_IDS } from "@/lib/history/ranges";
import { isCursor, type Run } from "@/lib/history/schemas";
import type { RunStatus } from "@/lib/monitors/reading";
import { idOf } from "../monitors/fields";
import { PAGING } from "../paging";
import { timeOf } from "./sql";

/** What both lists of runs take. Their cursor is the time of the last run on the page before. */
export const RUN_PAGING = {
  monitorId: idOf("monitor"),
  range: z.enum(RANGE_IDS).default("all").describe("How far back to go; all that the plan keeps unless given."),
  limit: PAGING.limit,
  cursor: PAGING.cursor
    .refine((cursor) => cursor === undefined || isCursor(cursor), "is not the `nextCursor` of a page")
    .describe("The `nextCursor` of the page before."),
};

export interface RunRow {
  at: Date;
  status: RunStatus;
  ms: number | null;
  receipt_id: string;
  detail: string | null;
}

export function runOf({ at, status, ms, receipt_id, detail }: RunRow): Run {
  const { summary = null, grade = null, outcome, changes = [] }: Partial<Run> = JSON.parse(detail ?? "{}");
  return {
    at: at.toISOString(),
    status,
    ms,
    receiptId: receipt_id,
    summary,
    grade,
    ...(outcome && { outcome }),
    changes,
  };
}

export const gradeOf = (run: Run | undefined) => (run?.grade ? { ...run.grade, receiptId: run.receiptId } : null);

/** Finds runs by monitor and time, and gives a way to look them up. */
export async function runsAt(db: Database, wanted: { id: string; time: number }[]) {
  const { rows } = await sql<RunRow & { id: string; time: number }>`
    select given.id, given.time, at, status, ms, receipt_id, detail
    from unnest(${wanted.map(({ id }) => id)}::uuid[], ${wanted.map(({ time }) => time)}::float8[]) as given (id, time),
    lateral (select * from monitor_runs where monitor_id = given.id and at = ${timeOf(sql`given.time`)} limit 1) as run
  `.execute(db);
  const found = new Map(rows.map((row) => [`${row.id} ${row.time}`, runOf(row)]));
  return (id: string, time: number): Run | undefined => found.get(`${id} ${time}`);
}
