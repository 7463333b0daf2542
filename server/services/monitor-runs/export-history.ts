import { sql } from "kysely";
import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import type { Digest } from "@/lib/receipt/format";
import { HISTORY_FORMAT, historyKind, signedStatement } from "../../core/history-chain/statements";
import { type Actor, authorise } from "../access";
import { findMonitor } from "../monitors/rows";
import { type Pieces, piecesOf } from "../receipts/download";
import { publishKey } from "../receipts/keys";
import { selectStored } from "../receipts/read";
import type { Context } from "../use-case";
import { visibleSince } from "./retention";
import { stampOf } from "./stamp";

/** A heavy run's receipt can be megabytes. */
const RUNS_PER_PAGE = { light: 500, heavy: 10 };

const checkpointOf = (db: Database, monitorId: string) =>
  db.selectFrom("monitor_checkpoints").selectAll().where("monitor_id", "=", monitorId).executeTakeFirst();

/** The ends come from the monitor's state and its checkpoint, so that a row lost from the database shows too. */
function chainEnds(db: Database, monitorId: string, since: Date) {
  return db
    .transaction()
    .setIsolationLevel("repeatable read")
    .execute(async (snapshot) => {
      const runs = snapshot.selectFrom("monitor_runs").where("monitor_runs.monitor_id", "=", monitorId);
      const counts = await runs
        .select(sql<number>`(count(*) filter (where at >= ${since}))::int`.as("runs"))
        .select(sql<number>`(count(*) filter (where at < ${since}))::int`.as("hidden"))
        .executeTakeFirstOrThrow();
      const lastHidden = await runs
        .innerJoin("receipts", "receipts.id", "receipt_id")
        .select(["digest", "at"])
        .where("at", "<", since)
        .orderBy("at", "desc")
        .limit(1)
        .executeTakeFirst();
      const state = await snapshot
        .selectFrom("monitor_state")
        .select(["last_at", "last_digest", "heavy"])
        .where("monitor_id", "=", monitorId)
        .executeTakeFirst();
      const checkpoint = await checkpointOf(snapshot, monitorId);
      const after = lastHidden?.digest ?? checkpoint?.through_digest ?? null;
      const afterAt = lastHidden?.at ?? checkpoint?.through_at ?? new Date(0);
      return { counts, state, checkpoint, after, afterAt };
    });
}

async function* receiptLines(db: Database, monitorId: string, afterAt: Date, lastAt: Date, limit: number): Pieces {
  let carried: Set<Digest> | undefined;
  for (let after = afterAt; after < lastAt; ) {
    const runs = db
      .selectFrom("monitor_runs")
      .select("receipt_id")
      .where("monitor_id", "=", monitorId)
      .where("at", ">", after)
      .where("at", "<=", lastAt)
      .orderBy("at")
      .limit(limit);
    const receipts = db.selectFrom("receipts").where("id", "=", sql<string>`any(array(${runs}))`);
    const page = await selectStored(receipts).select("issued_at").orderBy("issued_at").execute();
    // A download that breaks off is plainly broken, but one with a gap would look like tampering.
    if (((await checkpointOf(db, monitorId))?.through_at ?? after) > after) {
      throw new Problem("conflict", "Old runs were pruned during the export; download it again.");
    }
    for (const stored of page) {
      carried = yield* piecesOf(db, stored, carried);
      yield "\n";
    }
    after = page.at(-1)?.issued_at ?? lastAt;
  }
}

/** JSON Lines: a signed statement of the chain's two ends with its checkpoint, and then a receipt a line. */
export async function exportHistory({ runtime, caller: { actor } }: Context, monitorId: string): Promise<Pieces> {
  const { db } = runtime;
  authorise("workspace", "reads", actor, runtime.settings.url);
  const { name, workspace_id } = await findMonitor(db, (actor as Actor).workspaceId, monitorId);
  const workspace = await db
    .selectFrom("workspaces")
    .select("plan")
    .where("id", "=", workspace_id)
    .executeTakeFirstOrThrow();
  const now = runtime.now();
  const { counts, state, checkpoint, after, afterAt } = await chainEnds(db, monitorId, visibleSince(workspace, now));
  const last = state?.last_digest ?? null;
  const said = {
    monitorId,
    name,
    ...counts,
    after,
    last,
    checkpoint: checkpoint ? JSON.parse(checkpoint.statement).digest : null,
  };
  const signer = await runtime.signer();
  await publishKey(db, signer.publicKey);
  const statement = signedStatement(historyKind, said, stampOf(runtime, now, last), signer);
  return (async function* () {
    yield `{"format":"${HISTORY_FORMAT}","statement":${statement},"checkpoint":${checkpoint?.statement ?? null}}\n`;
    if (state?.last_at)
      yield* receiptLines(db, monitorId, afterAt, state.last_at, RUNS_PER_PAGE[state.heavy ? "heavy" : "light"]);
  })();
}
