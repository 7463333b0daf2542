import { DAY, RANGES, type RangeId } from "@/lib/history/ranges";
import type { Runtime } from "../../runtime/runtime";
import { pausedBy } from "../metering/over-budget";
import { visibleSince } from "../monitor-runs/retention";
import { noSuchMonitor } from "../monitors/faults";
import { isUuid } from "../monitors/fields";

/** A workspace's monitor, with the time from which its plan shows its runs within `range`. */
export async function historyScope({ db, now }: Runtime, workspaceId: string, monitorId: string, range: RangeId) {
  const monitor =
    isUuid(monitorId) &&
    (await db
      .selectFrom("monitors")
      .innerJoin("workspaces", "workspaces.id", "workspace_id")
      .select(["monitors.id", "every_seconds", pausedBy(workspaceId).as("paused"), "maintenance", "alerts", "plan"])
      .where("monitors.id", "=", monitorId)
      .where("workspace_id", "=", workspaceId)
      .executeTakeFirst());
  if (!monitor) throw noSuchMonitor();
  const today = now();
  const since = Math.max(visibleSince(monitor, today).getTime(), today.getTime() - RANGES[range].days * DAY);
  return { monitor, since, now: today.getTime() };
}
