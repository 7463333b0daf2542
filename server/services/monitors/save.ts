import { sql } from "kysely";
import type { Database } from "@/db/client";
import type { PlanId } from "@/lib/plans";
import type { Runtime } from "../../runtime/runtime";
import { scheduleMonitors } from "../monitor-runs/schedule";
import type { Blame, Fault } from "./faults";
import { claimLoads } from "./host-limit";
import { callOf, type Permissions, permissionFault, permissionsOf } from "./permission";
import { countFault, intervalFault, mostMonitors } from "./quota";
import type { Reach } from "./reach";
import { isChange, type Revision, revise, type Wish } from "./revise";
import type { MonitorRow } from "./rows";

export interface Saving {
  runtime: Runtime;
  /** It holds the workspace's lock. */
  transaction: Database;
  workspaceId: string;
  plan: PlanId;
  reach: Reach;
  blame: Blame;
}

const startsRunning = ({ before, after }: Revision) => after.paused === null && before?.paused !== null;

/** Only what changes is judged, so a monitor that is no longer allowed can still be paused, tagged or renamed. */
function ownFault(revision: Revision, plan: PlanId, permissions: Permissions): Fault | undefined {
  const { before, after, call } = revision;
  const isNewCall = after.revision !== before?.revision || startsRunning(revision);
  const isNewPace = after.every_seconds !== before?.every_seconds || after.kind !== before.kind;
  return (
    (isNewCall ? permissionFault(call, permissions) : undefined) ??
    (isNewPace || startsRunning(revision) ? intervalFault(plan, call.kind, after.every_seconds) : undefined)
  );
}

/** Counts the monitors in turn against the plan. One that the plan paused runs again once a change makes it fit. */
async function admit(
  { transaction, workspaceId, plan, blame }: Saving,
  revisions: Revision[],
  permissions: Permissions,
) {
  let { total, running } = await transaction
    .selectFrom("monitors")
    .select([
      sql<number>`count(*)::int`.as("total"),
      sql<number>`count(*) filter (where paused is null)::int`.as("running"),
    ])
    .where("workspace_id", "=", workspaceId)
    .executeTakeFirstOrThrow();
  running -= revisions.filter(({ before, after }) => before?.paused === null && after.paused !== null).length;
  const most = mostMonitors(plan);

  revisions.forEach((revision, index) => {
    const fault = ownFault(revision, plan, permissions);
    if (fault) throw blame(fault, index);
    if (!revision.before && ++total > most) throw blame(countFault(plan, "delete"), index);
    if (startsRunning(revision) && ++running > most) throw blame(countFault(plan, "pause"), index);
  });
  for (const { after, call, fields } of revisions) {
    const fits = running < most && !intervalFault(plan, call.kind, after.every_seconds);
    if (after.paused !== "plan" || !fields.includes("every") || !fits) continue;
    after.paused = null;
    fields.push("paused");
    running++;
  }
}

async function write(transaction: Database, rows: MonitorRow[]): Promise<void> {
  await sql`
    insert into monitors select * from json_populate_recordset(null::monitors, ${JSON.stringify(rows)})
    on conflict (id) do update set
      (name, kind, input, every_seconds, tags, paused, maintenance, alerts, credential, host, host_limit, revision) = (
        excluded.name, excluded.kind, excluded.input, excluded.every_seconds, excluded.tags, excluded.paused,
        excluded.maintenance, excluded.alerts, excluded.credential, excluded.host, excluded.host_limit, excluded.revision
      )
  `.execute(transaction);
}

/** The one way in for a monitor, alone or among thousands. One that is already as wished is not touched. */
export async function saveMonitors(saving: Saving, wishes: Wish[]): Promise<Revision[]> {
  const { runtime, transaction, workspaceId, plan, reach, blame } = saving;
  const now = runtime.now();
  const hostLimit = runtime.settings.hostRequestsPerMinute;
  const permissions = await permissionsOf(transaction, workspaceId, reach);
  const revisions = wishes.map((wish) =>
    revise(wish, callOf(wish.definition, permissions), { workspaceId, plan, hostLimit, now }),
  );
  await admit(saving, revisions, permissions);

  const rows = revisions.filter(isChange).map(({ after }) => after);
  if (rows.length === 0) return revisions;
  await write(transaction, rows);
  await scheduleMonitors(
    transaction,
    rows.map(({ id }) => id),
    now,
  );
  // Last, because other workspaces wait for these hosts from here on.
  const [refusal] = await claimLoads(transaction, rows, permissions.credentials);
  if (!refusal) return revisions;
  const [id, fault] = refusal;
  throw blame(
    fault,
    revisions.findIndex(({ after }) => after.id === id),
  );
}
