import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { Runtime } from "../../runtime/runtime";
import { fundClaims } from "../metering/monitor-runs";
import { anyOf } from "../receipts/bodies";
import { type Claim, claimNow, RENEW_MS, renewClaims } from "./claim";
import { NetworkWatch } from "./own-network";
import { perform } from "./perform";
import { record } from "./record";
import type { RecordedRun } from "./recorded-run";

const LIGHT_AT_ONCE = 64;
const BUSY_WAIT_MS = 100;

/** Heavy runs leave half of the job processes to visitors. */
export const heavyRunsAtOnce = ({ settings }: Runtime): number =>
  Math.max(1, Math.floor(settings.jobs.concurrency / 2));

/** Makes and records claimed runs in this process, apart from any worker. */
export async function runClaims(runtime: Runtime, claims: Claim[]): Promise<RecordedRun[]> {
  const renewal = setInterval(() => runtime.background.add(renewClaims(runtime.db, claims)), RENEW_MS);
  try {
    const turns = { light: pLimit(LIGHT_AT_ONCE), heavy: pLimit(heavyRunsAtOnce(runtime)) };
    const watch = new NetworkWatch();
    const outcomes = await Promise.all(
      claims.map((claim) => turns[claim.heavy ? "heavy" : "light"](() => perform(runtime, claim))),
    );
    // They count as made in one moment, so a single answer among them shows that the network is there.
    for (const outcome of outcomes) watch.note(outcome, 0);
    const isSilent = outcomes.every(({ run }) => (run?.reading.ms ?? null) === null);
    let waiting = isSilent ? outcomes.map((outcome) => watch.judged(outcome, 0)) : outcomes;
    const recorded: RecordedRun[] = [];
    while (waiting.length > 0) {
      const { runs, busy } = await record(runtime, waiting);
      recorded.push(...runs);
      waiting = busy;
      if (busy.length > 0) await sleep(BUSY_WAIT_MS);
    }
    return recorded;
  } finally {
    clearInterval(renewal);
  }
}

/**
 * Runs and records monitors at `runtime.now()`, due or not. One that is paused, in maintenance, over budget or
 * already running is left out.
 */
export async function runSlots(runtime: Runtime, monitorIds: string[]): Promise<RecordedRun[]> {
  const active = await runtime.db
    .selectFrom("monitors")
    .select("id")
    .where("id", "=", anyOf(monitorIds))
    .where("paused", "is", null)
    .execute();
  const ids = active.map(({ id }) => id);
  const now = runtime.now();
  const claims = await runtime.db
    .transaction()
    .execute(async (transaction) => fundClaims(transaction, await claimNow(transaction, ids, now), now));
  return runClaims(runtime, claims);
}
