import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { Problem } from "@/lib/errors";
import { inMaintenance } from "@/lib/monitors/maintenance";
import { readingSchema } from "@/lib/monitors/reading";
import type { Runtime } from "../../runtime/runtime";
import { paidWork, type Settle } from "../metering/paid-work";
import { idOf } from "../monitors/fields";
import { monitorKind } from "../monitors/kinds/kinds";
import { findMonitor, type MonitorRow } from "../monitors/rows";
import { spend } from "../rate-limits";
import { defineUseCase } from "../use-case";
import { claimNow } from "./claim";
import type { RecordedRun } from "./recorded-run";
import { runClaims } from "./run-slots";

const PER_MINUTE = { light: 120, heavy: 6 };
const WAIT_MS = 30_000;
const POLL_MS = 100;

function refuseIdle({ paused, maintenance }: MonitorRow, now: Date): void {
  if (paused) throw new Problem("conflict", "This monitor is paused; resume it to run it.");
  if (inMaintenance(JSON.parse(maintenance), now)) {
    throw new Problem("conflict", "This monitor is in a maintenance window, in which no run is made.");
  }
}

/** Runs on request add at most half of what a host's monitors may send it. A refused one costs nothing. */
function admit({ db, settings }: Runtime, { kind: name, input, host, workspace_id }: MonitorRow): Promise<void> {
  const kind = monitorKind(name);
  const weight = kind.heavy ? "heavy" : "light";
  return db.transaction().execute(async (transaction) => {
    await spend(transaction, {
      key: `run ${weight} ${workspace_id}`,
      perMinute: PER_MINUTE[weight],
      refusal: "This workspace has asked for many runs in the last minute",
    });
    await spend(transaction, {
      key: `run ${weight} ${host}`,
      perMinute: Math.max(2, Math.floor(settings.hostRequestsPerMinute / 2 / kind.requestsOf(JSON.parse(input)))),
      refusal: `${host} has had many runs on request in the last minute`,
    });
  });
}

/** A monitor's runs never overlap, so this waits for one that is under way. */
async function runInTurn(runtime: Runtime, { id, workspace_id }: MonitorRow, settle: Settle): Promise<RecordedRun> {
  for (const deadline = performance.now() + WAIT_MS; performance.now() < deadline; await sleep(POLL_MS)) {
    const [claim] = await claimNow(runtime.db, [id], runtime.now());
    const [run] = claim ? await runClaims(runtime, [claim.lapsed ? claim : { ...claim, settle }]) : [];
    // What a dead process left is settled first, and is not the run that was asked for.
    if (run && !claim?.lapsed) return run;
    refuseIdle(await findMonitor(runtime.db, workspace_id, id), runtime.now());
    if (claim && !claim.lapsed) break;
  }
  throw new Problem("conflict", "Another run of this monitor is under way; try again when it has ended.");
}

export const runMonitor = defineUseCase({
  name: "runMonitor",
  description: "Runs a monitor now and records the run in its history, besides its scheduled ones.",
  effect: "writes",
  access: "workspace",
  reachesOut: true,
  price: "monitor",
  route: "POST /monitors/{monitorId}/runs",
  example: { maxChargeUsd: 0.001 },
  input: z.object({ monitorId: idOf("monitor") }),
  output: z.object({ at: z.string(), receiptId: z.string(), reading: readingSchema }),
  async handler({ monitorId }, context) {
    const { runtime, actor } = context;
    const monitor = await findMonitor(runtime.db, actor.workspaceId, monitorId);
    refuseIdle(monitor, runtime.now());
    const running = paidWork(context, monitorKind(monitor.kind).name, async (settle) => {
      await admit(runtime, monitor);
      return runInTurn(runtime, monitor, settle);
    });
    // A stop waits for it: cut short by a closing transport, it would look like the target's timeout.
    runtime.background.add(running.catch(() => {}));
    const { at, receiptId, reading } = await running;
    return { at: at.toISOString(), receiptId, reading };
  },
});
