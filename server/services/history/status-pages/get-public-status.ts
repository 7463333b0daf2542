import { z } from "zod";
import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import { DAY, HOUR, iso } from "@/lib/history/ranges";
import {
  type PublicMonitor,
  publicStatusSchema,
  STATUS_DAYS,
  STATUS_SPANS,
  statusPageFields,
} from "@/lib/history/status-page";
import { timeOfPick, uptimeOf } from "@/lib/history/summary";
import { inMaintenance, type MaintenanceWindow } from "@/lib/monitors/maintenance";
import { visibleSince } from "../../monitor-runs/retention";
import { defineUseCase } from "../../use-case";
import { runsAt } from "../runs";
import { summariesSince } from "../summaries";
import { monitorState, overallState } from "./states";

const MAX_CLOSED_INCIDENTS = 20;

const publishedPage = (db: Database, slug: string) =>
  db
    .selectFrom("status_pages")
    .innerJoin("workspaces", "workspaces.id", "workspace_id")
    .select(["status_pages.id", "title", "description", "plan"])
    .where("slug", "=", slug)
    .where("published", "=", true)
    .executeTakeFirst();

const shownMonitors = (db: Database, pageId: string) =>
  db
    .selectFrom("status_page_monitors as shown")
    .innerJoin("monitors", "monitors.id", "shown.monitor_id")
    .leftJoin("monitor_state", "monitor_state.monitor_id", "monitors.id")
    .select(["monitors.id", "shown.name", "monitors.every_seconds", "paused", "maintenance"])
    .select(["last_at", "last_status", "last_grade", "last_score"])
    .where("page_id", "=", pageId)
    .orderBy("shown.position")
    .execute();

/** Every open one, and the latest closed. A certificate that will expire has done nothing to a visitor yet. */
async function incidentsOn(db: Database, pageId: string, since: Date) {
  const all = db
    .selectFrom("incidents")
    .innerJoin("status_page_monitors as shown", "shown.monitor_id", "incidents.monitor_id")
    .select(["shown.monitor_id", "shown.name", "rule", "opened_at", "closed_at", "closed_reason"])
    .where("page_id", "=", pageId)
    .where("rule", "not in", ["certificate", "unchecked"])
    .orderBy("opened_at", "desc");
  const open = await all.where("closed_at", "is", null).execute();
  return { open, closed: await all.where("closed_at", ">=", since).limit(MAX_CLOSED_INCIDENTS).execute() };
}

/** Gives a monitor's uptime since `since`, in all and for each UTC day. */
async function dailyHistory(db: Database, ids: string[], since: number, now: number) {
  const summaries = await summariesSince(db, ids, since, DAY);
  const picks = [...summaries].flatMap(([id, days]) =>
    days.flatMap(({ lowest }) => (lowest ? [{ id, time: timeOfPick(lowest) }] : [])),
  );
  const runAt = await runsAt(db, picks);
  const today = Math.floor(now / DAY) * DAY;
  const earliest = Math.min(today, ...[...summaries.values()].flat().map(({ start }) => start));
  const span = STATUS_SPANS.find((days) => today - earliest < days * DAY) ?? STATUS_DAYS;
  const firstDay = Math.max(Math.floor(since / DAY) * DAY, today - (span - 1) * DAY);
  const starts = Array.from({ length: Math.floor((now - firstDay) / DAY) + 1 }, (_, index) => firstDay + index * DAY);

  return (id: string, windows: MaintenanceWindow[]): Pick<PublicMonitor, "uptime" | "days"> => {
    const own = summaries.get(id) ?? [];
    const byStart = new Map(own.map((day) => [day.start, day]));
    const total = (key: "up" | "down") => own.reduce((sum, day) => sum + day[key], 0);
    const days = starts.map((start) => {
      const day = byStart.get(start);
      const grade = day?.lowest ? runAt(id, timeOfPick(day.lowest))?.grade : undefined;
      return {
        at: iso(start),
        uptime: day ? uptimeOf(day.up, day.down) : null,
        maintenance:
          !day && [1, 12, 23].every((hour) => inMaintenance(windows, new Date(Math.min(now, start + hour * HOUR)))),
        grade: grade && !grade.partial ? { letter: grade.letter, score: grade.score } : null,
      };
    });
    return { uptime: uptimeOf(total("up"), total("down")), days };
  };
}

export const getPublicStatus = defineUseCase({
  name: "getPublicStatus",
  description: "What a published status page shows.",
  effect: "reads",
  access: "anyone",
  input: z.object({ slug: z.string().describe("The last part of the page's address.") }),
  output: publicStatusSchema,
  async handler({ slug }, { runtime }) {
    const { db } = runtime;
    const spelled = statusPageFields.shape.slug.safeParse(slug);
    const page = spelled.success && (await publishedPage(db, spelled.data));
    if (!page) throw new Problem("not-found", "No status page is published at this address.");

    const now = runtime.now();
    const firstDay = (Math.floor(now.getTime() / DAY) - STATUS_DAYS + 1) * DAY;
    const since = Math.max(firstDay, Math.ceil(visibleSince(page, now).getTime() / DAY) * DAY);
    const shown = await shownMonitors(db, page.id);
    const [historyOf, { open, closed }] = await Promise.all([
      dailyHistory(
        db,
        shown.map(({ id }) => id),
        since,
        now.getTime(),
      ),
      incidentsOn(db, page.id, new Date(since)),
    ]);

    const monitors = shown.map((monitor): PublicMonitor => {
      const { id, name, last_at, last_grade: letter, last_score: score } = monitor;
      const windows = JSON.parse(monitor.maintenance);
      const state = monitorState({
        inMaintenance: inMaintenance(windows, now),
        paused: monitor.paused !== null,
        everySeconds: monitor.every_seconds,
        last: { status: monitor.last_status, age: now.getTime() - (last_at?.getTime() ?? 0) },
        openRules: open.filter((incident) => incident.monitor_id === id).map(({ rule }) => rule),
      });
      const graded = last_at !== null && last_at.getTime() >= since && letter !== null && score !== null;
      return { name, state, grade: graded ? { letter, score } : null, ...historyOf(id, windows) };
    });
    return {
      title: page.title,
      description: page.description,
      at: now.toISOString(),
      state: overallState(monitors),
      monitors,
      incidents: [...open, ...closed].map(({ name, rule, opened_at, closed_at, closed_reason }) => ({
        monitor: name,
        rule,
        openedAt: opened_at.toISOString(),
        closedAt: closed_at?.toISOString() ?? null,
        recovered: closed_reason === "recovered",
      })),
    };
  },
});
