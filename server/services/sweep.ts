import { secondsFromNow } from "@/db/time";
import { eraseUnbilled } from "../billing/ledger/erase";
import type { Runtime } from "../runtime/runtime";
import { forgetFailedJobs } from "./monitor-runs/queue";
import { sweepBodies } from "./receipts/bodies";
import { deleteReceipts } from "./receipts/write";

const RECEIPTS_AT_ONCE = 50;
const RUN_KEPT_SECONDS = 60 * 60;

/** Removes what has expired. Any number of processes may do this at once. */
export async function sweep({ db, now }: Runtime): Promise<void> {
  const expired = db.selectFrom("receipts").select("id").where("expires_at", "<=", now()).limit(RECEIPTS_AT_ONCE);
  for (let rows = await expired.execute(); rows.length > 0; rows = await expired.execute()) {
    await deleteReceipts(
      db,
      rows.map(({ id }) => id),
    );
  }
  await sweepBodies(db);
  await forgetFailedJobs(db);
  await eraseUnbilled(db);
  await db.deleteFrom("runs").where("heartbeat_at", "<", secondsFromNow(-RUN_KEPT_SECONDS)).execute();
  await db.deleteFrom("rate_limits").where("resets_at", "<", secondsFromNow(-60)).execute();
}
