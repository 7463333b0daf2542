import { sql } from "kysely";
import type { Database } from "@/db/client";
import type { PlanId } from "@/lib/plans";
import { lockWorkspace } from "../accounts/workspaces";
import { bindingsOf } from "../credentials/binding";
import { scheduleMonitors } from "../monitor-runs/schedule";
import { claimLoads } from "./host-limit";
import { monitorKind } from "./kinds/kinds";
import { mostMonitors, shortestSeconds } from "./quota";
import { type MonitorRow, monitorsOf } from "./rows";

/**
 * Pauses the monitors that the plan has no room for, newest first, and resumes those that it paused before.
 * One whose host has filled up in the meantime stays paused.
 */
export async function applyPlan(
  transaction: Database,
  workspaceId: string,
  plan: PlanId,
  now = new Date(),
): Promise<void> {
  await lockWorkspace(transaction, workspaceId);
  const monitors = await monitorsOf(transaction, workspaceId)
    .where("paused", "is distinct from", "owner")
    .orderBy(sql`paused is not null`)
    .orderBy("created_at")
    .orderBy("name")
    .execute();
  const fitting = new Set(
    monitors
      .filter(({ kind, every_seconds }) => every_seconds >= shortestSeconds(plan, monitorKind(kind)))
      .slice(0, mostMonitors(plan)),
  );
  const moved = monitors.flatMap((monitor): MonitorRow | [] => {
    const paused = fitting.has(monitor) ? null : "plan";
    return paused === monitor.paused ? [] : { ...monitor, paused };
  });
  if (moved.length === 0) return;

  const credentials = await bindingsOf(transaction, workspaceId);
  const refused = await claimLoads(transaction, moved, credentials);
  const ids = moved.map(({ id }) => id).filter((id) => !refused.has(id));
  await transaction
    .updateTable("monitors")
    .set({ paused: sql`case when paused is null then 'plan' end` })
    .where(sql<boolean>`id = any(${ids}::uuid[])`)
    .execute();
  await scheduleMonitors(transaction, ids, now);
}
