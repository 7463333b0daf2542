import { type Selectable, sql } from "kysely";
import type { Database } from "@/db/client";
import type { Tables } from "@/db/tables";
import { formatInterval } from "@/lib/monitors/interval";
import type { Definition } from "./definition";
import { noSuchMonitor } from "./faults";
import { isUuid } from "./fields";

export type MonitorRow = Selectable<Tables["monitors"]>;

export const monitorsOf = (db: Database, workspaceId: string) =>
  db.selectFrom("monitors").selectAll("monitors").where("monitors.workspace_id", "=", workspaceId);

export const hasTag = (tag: string) => sql<boolean>`${tag} = any(monitors.tags)`;

export async function findMonitor(db: Database, workspaceId: string, id: string): Promise<MonitorRow> {
  if (!isUuid(id)) throw noSuchMonitor();
  return monitorsOf(db, workspaceId).where("monitors.id", "=", id).executeTakeFirstOrThrow(noSuchMonitor);
}

const withoutDerived = ({ derived: _derived, ...fields }: Record<string, unknown>) => fields;

/** The shortest definition that gives this row. A pause for the plan's sake is no part of it. */
export const definitionOf = (row: MonitorRow): Definition & { every: string } => ({
  name: row.name,
  ...withoutDerived(JSON.parse(row.input)),
  every: formatInterval(row.every_seconds),
  ...(row.tags.length > 0 && { tags: row.tags }),
  ...(row.paused === "owner" && { paused: true }),
  ...(row.credential !== null && { credential: row.credential }),
  ...(row.maintenance !== "[]" && { maintenance: JSON.parse(row.maintenance) }),
  ...(row.alerts !== "{}" && { alerts: JSON.parse(row.alerts) }),
});
