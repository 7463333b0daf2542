import { sql } from "kysely";
import { z } from "zod";
import { changeSchema } from "@/lib/history/schemas";
import type { RunStatus } from "@/lib/monitors/reading";
import { pageOf, toPage } from "../paging";
import { defineUseCase } from "../use-case";
import { gradeOf, RUN_PAGING, type RunRow, runOf } from "./runs";
import { historyScope } from "./scope";
import { eventsOfRuns, HAS_GRADE, rolledUpWithin } from "./sql";

type EventRow = RunRow & { was: RunStatus | null; previous_id: string | null; previous_detail: string | null };

export const listChanges = defineUseCase({
  name: "listChanges",
  description:
    "The runs of a monitor that differ from the one before, newest first: it went down or came back, won or lost a check, or its contract or the shape of a reply changed.",
  effect: "reads",
  access: "workspace",
  route: "GET /monitors/{monitorId}/changes",
  input: z.object(RUN_PAGING),
  output: pageOf(changeSchema),
  async handler({ monitorId, range, limit, cursor }, { runtime, actor }) {
    const { db } = runtime;
    const { monitor, since } = await historyScope(runtime, actor.workspaceId, monitorId, range);
    const { id } = monitor;
    const until = cursor ? Date.parse(cursor) : Number.POSITIVE_INFINITY;
    const rolled = await rolledUpWithin(db, { id, since, until });

    const { rows } = await sql<EventRow>`
      select run.at, run.status, run.ms, run.receipt_id, run.detail, event.was,
        previous.receipt_id as previous_id, previous.detail as previous_detail
      from (
        (${eventsOfRuns([{ id, since: rolled, until }])})
        union all (
          select monitor_id, at, was from monitor_events
          where monitor_id = ${id} and at >= ${new Date(since)} and at < ${new Date(rolled)}
          order by at desc limit ${limit + 1}
        )
        order by at desc limit ${limit + 1}
      ) as event
      cross join lateral (
        select *, ${HAS_GRADE} as graded from monitor_runs where monitor_id = ${id} and at = event.at limit 1
      ) as run
      left join lateral (
        select receipt_id, detail from monitor_runs
        where run.graded and monitor_id = ${id} and at >= ${new Date(since)} and at < event.at and ${HAS_GRADE}
        order by at desc limit 1
      ) as previous on true
      order by event.at desc
    `.execute(db);

    const changes = rows.map(({ was, previous_id, previous_detail, ...row }) => ({
      ...runOf(row),
      was,
      previous: previous_id ? gradeOf(runOf({ ...row, receipt_id: previous_id, detail: previous_detail })) : null,
    }));
    return toPage(changes, limit, ({ at }) => at);
  },
});
