import { setTimeout as sleep } from "node:timers/promises";
import { Problem } from "@/lib/errors";
import { isSampleHost } from "@/lib/grade/samples";
import { parseTarget, type Target } from "@/lib/grade/target";
import { gradePath, type RunView, receiptPath } from "@/lib/grade/views";
import type { Runtime } from "../../runtime/runtime";
import { namedContract, requireListed } from "../hosts/public-page";
import { tooSoon } from "../rate-limits";
import { storeReceipt } from "../receipts/write";
import { launchRun } from "../runs/launch";
import { RERUN_SECONDS, readRun, viewOf } from "../runs/store";
import type { Context } from "../use-case";
import { freshSeed, gradeWork } from "./grade-work";
import { currentGrade, operationsToRetry } from "./host-grades";

/** A host's public runs all have one id, which is how its visitors come to share a run. */
const RUN_PREFIX = "host:";
const POLL_MS = 50;

export const publicRunId = (host: string): string => RUN_PREFIX + host;

export const hostOfRun = (runId: string): string | undefined =>
  runId.startsWith(RUN_PREFIX) ? runId.slice(RUN_PREFIX.length) : undefined;

/** Whether an address means just what its host alone would, so that nobody can choose what the host's page shows. */
export async function isPublic({ transport }: Runtime, { host, scheme, path }: Target): Promise<boolean> {
  if (path !== "" || parseTarget(host).host !== host) return false;
  return scheme === undefined || isSampleHost(host) || scheme === (await transport.schemeFor(host));
}

async function launchPublicRun(context: Context, host: string): Promise<boolean> {
  const { runtime } = context;
  await requireListed(runtime.db, host);
  const contract = await namedContract(runtime.db, host);
  const named = contract ? ({ spec: { url: contract }, namedByOwner: true } as const) : {};
  const retry = await operationsToRetry(runtime.db, host);
  return launchRun(context, {
    runId: RUN_PREFIX + host,
    work: gradeWork(context, { mode: "live", target: host, seed: freshSeed(), retry, ...named }),
    async save(transaction, { receipt, retry, ...summary }) {
      const receiptId = await storeReceipt(transaction, receipt, { signer: await runtime.signer(), expiresAt: null });
      await transaction
        .insertInto("host_grades")
        .values({ ...summary, host, receipt_id: receiptId, retry: JSON.stringify(retry) })
        .execute();
      // A run with no grade leaves an earlier grade on the host's page, so whoever asked is shown its own page.
      const shown = (await currentGrade(transaction, host))?.receiptId === receiptId;
      return { receiptId, path: shown ? gradePath(host) : receiptPath(receiptId) };
    },
  });
}

export async function startPublicRun(context: Context, host: string, refresh: boolean): Promise<RunView> {
  const { db } = context.runtime;
  const stored = refresh ? undefined : await currentGrade(db, host);
  if (stored) return { state: "done", path: gradePath(host), receiptId: stored.receiptId };

  const runId = RUN_PREFIX + host;
  const other = (await launchPublicRun(context, host)) ? undefined : await readRun(db, runId);
  if (!other) return { state: "running", runId, steps: [] };
  const view = viewOf(other);
  if (refresh && view.state === "done") {
    throw tooSoon(`${host} was graded less than a minute ago`, RERUN_SECONDS - other.ageSeconds);
  }
  return view;
}

/** The id of the receipt on a host's page, after grading the host if it has none. */
export async function awaitPublicGrade(context: Context, host: string, signal?: AbortSignal): Promise<string> {
  const view = await startPublicRun(context, host, false);
  return view.state === "done" ? view.receiptId : awaitPublicRun(context, host, signal);
}

/** The id of the receipt of a host's latest run, which this process takes over if its own has stopped. */
export async function awaitPublicRun(context: Context, host: string, signal?: AbortSignal): Promise<string> {
  while (!signal?.aborted) {
    const run = await readRun(context.runtime.db, RUN_PREFIX + host);
    if (run?.outcome) {
      if ("code" in run.outcome) throw new Problem(run.outcome.code, run.outcome.message);
      await requireListed(context.runtime.db, host);
      return run.outcome.receiptId;
    }
    if (!run || run.abandoned) await launchPublicRun(context, host);
    await sleep(POLL_MS);
  }
  throw new Problem("unavailable", "The caller left before the grade was ready.");
}
