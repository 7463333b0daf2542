import { sql } from "kysely";
import type { Database } from "@/db/client";
import { monitorKind } from "../monitors/kinds/kinds";
import type { CredentialRow } from "./rows";

/** A run is dated by its start, and asks for its token a little later. */
const LATENESS_MS = 5000;

interface InUse {
  credential: CredentialRow;
  /** The monitor's last run had the token that is held now, and may have been turned away with it. */
  mayBeRejected: boolean;
}

/** The credentials of these monitors, by monitor. */
export async function credentialsInUse(db: Database, monitorIds: string[]): Promise<Map<string, InUse>> {
  const rows = await db
    .selectFrom("monitors")
    .innerJoin("credentials", (join) =>
      join.onRef("credentials.workspace_id", "=", "monitors.workspace_id").onRef("credentials.name", "=", "credential"),
    )
    .leftJoin("monitor_state", "monitor_state.monitor_id", "monitors.id")
    .selectAll("credentials")
    .select(["monitors.id as monitorId", "monitors.kind", "last_at", "last_status", "last_ms"])
    .where(sql<boolean>`monitors.id = any(${monitorIds}::uuid[])`)
    .execute();
  return new Map(
    rows.map(({ monitorId, kind, last_at, last_status, last_ms, ...credential }) => {
      const hadThisToken = Number(credential.token_fetched_at) <= Number(last_at) + LATENESS_MS;
      // APIs turn a token away with all sorts of replies, and a grade can be "up" though every call was.
      const wentWrong = monitorKind(kind).heavy || (last_status !== "up" && last_ms !== null);
      return [monitorId, { credential, mayBeRejected: hadThisToken && wentWrong }];
    }),
  );
}
