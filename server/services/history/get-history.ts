import { sql } from "kysely";
import { z } from "zod";
import type { Database } from "@/db/client";
import { settingsOf } from "@/lib/alerts/rules";
import { gapsBetween } from "@/lib/history/gaps";
import { bucketWidth, iso, MAX_POINTS, RANGE_IDS } from "@/lib/history/ranges";
import { historySchema, type Point } from "@/lib/history/schemas";
import { figuresOf, merge, type Summary, timeOfPick } from "@/lib/history/summary";
import { inMaintenance } from "@/lib/monitors/maintenance";
import { PLANS } from "@/lib/plans";
import { idOf } from "../monitors/fields";
import { defineUseCase } from "../use-case";
import { gradeOf, runsAt } from "./runs";
import { historyScope } from "./scope";
import { summariesSince } from "./summaries";

/** The monitor's first run ever, and whether those from `since` on are too many to chart one by one. */
async function survey(db: Database, id: string, since: number, points: number) {
  const { rows } = await sql<{ first: Date | null; many: boolean }>`
    select (select min(at) from monitor_runs where monitor_id = ${id}) as first, (
      select at from monitor_runs where monitor_id = ${id} and at >= ${new Date(since)}
      order by at offset ${points} limit 1
    ) is not null as many
  `.execute(db);
  return rows[0] as (typeof rows)[number];
}

async function pointsOf(db: Database, id: string, summaries: Summary[]): Promise<Point[]> {
  const picks = summaries.flatMap(({ worst, lowest }) => (lowest ? [worst, lowest] : [worst]));
  const runAt = await runsAt(
    db,
    picks.map((pick) => ({ id, time: timeOfPick(pick) })),
  );
  return summaries.map((summary) => ({
    at: iso(summary.start),
    ...figuresOf(summary),
    receiptId: runAt(id, timeOfPick(summary.worst))?.receiptId ?? null,
    grade: summary.lowest ? gradeOf(runAt(id, timeOfPick(summary.lowest))) : null,
    outcome: runAt(id, timeOfPick(summary.worst))?.outcome,
  }));
}

export const getHistory = defineUseCase({
  name: "getHistory",
  description: "A monitor's uptime, latency percentiles and grade over time: in total, and point by point.",
  effect: "reads",
  access: "workspace",
  route: "GET /monitors/{monitorId}/history",
  input: z.object({
    monitorId: idOf("monitor"),
    range: z.enum(RANGE_IDS).default("24h").describe("How far back to go, within what the plan keeps."),
    points: z
      .int()
      .min(1)
      .max(MAX_POINTS)
      .default(8)
      .describe("Into how many points the range is cut, at most; one more may hold the part of a bucket at its start."),
  }),
  output: historySchema,
  async handler({ monitorId, range, points }, { runtime, actor }) {
    const { db } = runtime;
    const { monitor, since, now } = await historyScope(runtime, actor.workspaceId, monitorId, range);
    const { id } = monitor;
    const interval = monitor.every_seconds * 1000;
    const { first, many } = await survey(db, id, since, points);
    const from = Math.max(since, first?.getTime() ?? now);
    const width = many ? bucketWidth(now - from, interval, points) : null;
    const summaries = (await summariesSince(db, [id], since, width ?? 1)).get(id) ?? [];
    const windows = JSON.parse(monitor.maintenance);
    return {
      range,
      from: iso(from),
      to: iso(now),
      retentionDays: PLANS[monitor.plan].historyDays,
      everySeconds: monitor.every_seconds,
      bucketSeconds: width && width / 1000,
      latencyLimitMs: settingsOf(JSON.parse(monitor.alerts), monitor.every_seconds).latency?.p95Ms ?? null,
      total: figuresOf(summaries.length > 0 ? merge(summaries, from) : undefined),
      points: await pointsOf(db, id, summaries),
      gaps: gapsBetween(summaries, {
        from,
        to: now,
        interval,
        width,
        paused: monitor.paused !== null,
        inMaintenance: (at) => inMaintenance(windows, new Date(at)),
      }),
    };
  },
});
