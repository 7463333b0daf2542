/// <reference lib="es2024.string" />
import { sql } from "kysely";
import type { Database } from "@/db/client";
import type { Reading } from "@/lib/monitors/reading";
import { receiptId } from "@/lib/receipt/format";
import type { Runtime } from "../../runtime/runtime";
import { evaluateAlerts } from "../alerts/evaluate";
import { settleClaims } from "../metering/monitor-runs";
import type { CompletedRun } from "../monitors/kinds/kind";
import type { Outcome } from "./perform";
import type { RecordedRun, RunDetail } from "./recorded-run";
import { insertRows, rowsOf } from "./rows";
import { slotAfter, slotAfterRun } from "./slots";
import { storeRunReceipts } from "./store-receipts";

const RECENT_RUNS = 30;

/** A monitor as it is now, which may not be as it was claimed. */
interface Current {
  id: string;
  name: string;
  alerts: string;
  revision: number;
  paused: string | null;
}

const digestOfRun = ({ receipt }: CompletedRun) => ("draft" in receipt ? receipt.draft.digest : receipt.digest);

function detailOf({ status, summary, grade, outcome, changes }: Reading): string | null {
  const isPlain = status === "up" && !grade && !outcome && changes.length === 0;
  return isPlain ? null : JSON.stringify({ summary, grade, outcome, changes } satisfies RunDetail);
}

/** Locks what is still ours to record. It waits for nobody, so a long edit in one workspace holds up no other. */
async function lockClaimed(transaction: Database, outcomes: Outcome[]) {
  const ids = outcomes.map(({ claim }) => claim.id);
  const tokens = outcomes.map(({ claim }) => claim.token);
  const { rows } = await sql<{ token: string } & (Current | { id: null })>`
    select ours.token, locked.*
    from unnest(${ids}::uuid[], ${tokens}::uuid[]) ours (id, token)
    left join lateral (
      select m.id, m.name, m.alerts, m.revision, m.paused
      from monitors m join monitor_state s on s.monitor_id = m.id
      where m.id = ours.id and s.claim = ours.token
      for key share of m skip locked for no key update of s skip locked
    ) locked on true
    where locked.id is not null or (select claim from monitor_state where monitor_id = ours.id) = ours.token
  `.execute(transaction);
  return new Map(rows.map((row) => [row.token, row.id === null ? ("busy" as const) : row]));
}

/** A monitor that was rescheduled during its run keeps its new time, and forgets what its old input saw. */
const releaseClaims = (transaction: Database, states: object[]) =>
  sql`
    update monitor_state s set
      claim = null,
      next_at = case when s.next_at = s.claimed_slot then n.next_at else s.next_at end,
      memory = case when s.revision = n.revision then n.memory end,
      last_ms = case when n.last_at is null then s.last_ms else n.last_ms end,
      ${sql.join(
        [
          ...["last_at", "last_status", "last_summary", "last_grade", "last_score", "last_receipt_id", "last_digest"],
          ...["recent", "alert_state", "template", "template_waste", "bodies_key"],
        ].map((column) => sql.raw(`${column} = coalesce(n.${column}, s.${column})`)),
      )}
    from ${rowsOf("monitor_state", states)} n where s.monitor_id = n.monitor_id
  `.execute(transaction);

function stateAfter({ claim, at, run }: Outcome, now: Date) {
  const { id, every_seconds, revision } = claim;
  const next_at = new Date(Math.max(+slotAfterRun(id, every_seconds, at), +slotAfter(id, every_seconds, now)));
  if (!run) return { monitor_id: id, revision, next_at, memory: claim.memory };
  const { status, ms, summary, grade } = run.reading;
  return {
    monitor_id: id,
    revision,
    next_at,
    memory: run.memory,
    last_at: at,
    last_status: status,
    last_ms: ms && Math.round(ms),
    last_summary: summary.toWellFormed().replaceAll("\0", "\uFFFD"),
    last_grade: grade?.letter,
    last_score: grade?.score,
    last_digest: digestOfRun(run),
    last_receipt_id: receiptId(digestOfRun(run)),
    recent: (claim.recent + status[0]).slice(-RECENT_RUNS),
  };
}

function recordedRun({ claim, at, target }: Outcome, run: CompletedRun, { id, name, alerts }: Current): RecordedRun {
  return {
    monitor: {
      id,
      workspaceId: claim.workspace_id,
      name,
      kind: claim.kind,
      target,
      everySeconds: claim.every_seconds,
      alerts,
    },
    at,
    receiptId: receiptId(digestOfRun(run)),
    reading: run.reading,
    alertState: claim.alert_state,
  };
}

/**
 * Writes a batch in one transaction: receipts, runs, alerts, each monitor's state and the ledger. An outcome whose
 * monitor was deleted, or whose claim was taken over, is dropped. One whose monitor is `busy` must be offered again.
 */
export async function record(runtime: Runtime, outcomes: Outcome[]): Promise<{ runs: RecordedRun[]; busy: Outcome[] }> {
  const signer = await runtime.signer();
  return runtime.db.transaction().execute(async (transaction) => {
    const locked = await lockClaimed(transaction, outcomes);
    const busy = outcomes.filter(({ claim }) => locked.get(claim.token) === "busy");
    const ours = outcomes.flatMap((outcome) => {
      const current = locked.get(outcome.claim.token);
      return typeof current === "object" ? [{ ...outcome, current }] : [];
    });
    const dropped = outcomes.filter(({ claim }) => !locked.has(claim.token)).map(({ claim }) => ({ claim }));

    const made = ours.flatMap(({ run, ...outcome }) =>
      run ? [{ ...outcome, run, recorded: recordedRun(outcome, run, outcome.current) }] : [],
    );
    const runs = made.map(({ recorded }) => recorded);
    const kept = await storeRunReceipts(transaction, signer, made);
    await insertRows(
      transaction,
      "monitor_runs",
      runs.map(({ monitor, at, reading, receiptId }) => ({
        monitor_id: monitor.id,
        at,
        ms: reading.ms && Math.round(reading.ms),
        status: reading.status,
        receipt_id: receiptId,
        detail: detailOf(reading),
      })),
    );

    // A run of an input that has since been edited says nothing of the monitor as it is.
    const telling = made.filter(({ claim, current }) => claim.revision === current.revision && !current.paused);
    const alertStates = await evaluateAlerts(
      transaction,
      runtime,
      telling.map(({ recorded }) => recorded),
    );
    const now = runtime.now();
    await releaseClaims(
      transaction,
      ours.map((outcome) => ({
        ...stateAfter(outcome, now),
        ...kept.get(outcome.claim.id),
        alert_state: alertStates.get(outcome.claim.id),
      })),
    );
    const stored = ours.map(({ claim, run }) => ({
      claim,
      run: run && {
        status: run.reading.status,
        isPartlyJudged: run.isPartlyJudged,
        receiptId: receiptId(digestOfRun(run)),
      },
    }));
    await settleClaims(transaction, [...stored, ...dropped], now);
    return { runs, busy };
  });
}
