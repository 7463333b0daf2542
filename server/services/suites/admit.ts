import { sql } from "kysely";
import { isSampleHost } from "@/lib/grade/samples";
import type { Runtime } from "../../runtime/runtime";
import { hostNameOf } from "../monitors/addresses";
import { spend } from "../rate-limits";

const PER_MINUTE = { run: 30, store: 60 };

/** Counted before a file is read, since reading it takes a job process. */
export const admitWorkspace = ({ db }: Runtime, workspaceId: string, action: keyof typeof PER_MINUTE) =>
  spend(db, {
    key: `suite ${action} ${workspaceId}`,
    perMinute: PER_MINUTE[action],
    refusal: `You have asked to ${action} ${PER_MINUTE[action]} suites in the last minute`,
  });

/**
 * Counts a run's requests against its host; a refused run costs nothing. A workspace that controls the host has an
 * allowance of its own, so that strangers cannot use up what its pipeline needs.
 */
export async function admitHost({ db, settings }: Runtime, target: string, requests: number, owner?: string) {
  const host = hostNameOf(target);
  if (isSampleHost(host)) return;
  const key = `suite host ${host} ${owner ?? ""}`;
  await db.transaction().execute(async (transaction) => {
    await spend(transaction, {
      key,
      perMinute: settings.hostRequestsPerMinute - requests + 1,
      refusal: `Suites may send ${host} ${settings.hostRequestsPerMinute} requests a minute, and this run would pass that`,
    });
    await transaction
      .updateTable("rate_limits")
      .set({ used: sql`used + ${requests - 1}` })
      .where("key", "=", key)
      .execute();
  });
}
