import type { Database } from "@/db/client";
import type { Progress } from "@/lib/grade/result";
import type { Runtime } from "../../runtime/runtime";
import { asProblem } from "../faults";
import { type RateLimit, spend } from "../rate-limits";
import type { Context } from "../use-case";
import { abandonRun, beat, type Claim, claimRun, endRun, type Outcome } from "./store";

export interface RunPlan<Output> {
  runId: string;
  /** Further limits. Throwing refuses the run, and spends nothing. */
  admit?(transaction: Database): Promise<void>;
  /** Throwing at once, as a full job pool does, refuses the run in the same way. */
  work(onStep: (step: Progress) => void): Promise<Output>;
  save(transaction: Database, output: Output): Promise<Outcome>;
  /** Hears what had been done when the work failed. */
  onFailure?(steps: Progress[]): Promise<void>;
}

const STEP_MS = 150;
const HEARTBEAT_MS = 2000;
const MAX_STEPS = 200;

/** Writes new steps soon after they happen, and a heartbeat when there are none. Returns a function that stops it. */
function keepAlive({ db, log }: Runtime, claim: Claim, steps: Progress[]): () => void {
  let written = { count: 0, at: performance.now() };
  let writing = false;
  const timer = setInterval(async () => {
    if (writing || (written.count === steps.length && performance.now() - written.at < HEARTBEAT_MS)) return;
    writing = true;
    written = { count: steps.length, at: performance.now() };
    await beat(db, claim, steps).catch((err) => log.warn({ err }, "a run's heartbeat was not written"));
    writing = false;
  }, STEP_MS);
  return () => clearInterval(timer);
}

async function conduct<Output>(
  runtime: Runtime,
  plan: RunPlan<Output>,
  claim: Claim,
  steps: Progress[],
  work: Promise<Output>,
) {
  const { db, log, jobs } = runtime;
  const stop = keepAlive(runtime, claim, steps);
  try {
    const output = await work;
    await db.transaction().execute(async (transaction) => {
      // This locks the row, so a run is either saved or taken over, never both.
      if (await beat(transaction, claim, steps)) await endRun(transaction, claim, await plan.save(transaction, output));
    });
  } catch (error) {
    if (jobs.closed) return await abandonRun(db, claim);
    const { code, message } = asProblem(error, log);
    await plan.onFailure?.(steps);
    await endRun(db, claim, { code, message });
  } finally {
    stop();
  }
}

export const addressLimit = ({ runtime: { settings }, caller }: Context): RateLimit => ({
  key: `address:${caller.address}`,
  perMinute: settings.runsPerMinute,
  refusal: `Your address has reached its limit of ${settings.runsPerMinute} a minute for starting runs`,
});

/** Starts a run that goes on after the request. False, with nothing spent, when a run of that id is under way or too recent. */
export async function launchRun<Output>(context: Context, plan: RunPlan<Output>): Promise<boolean> {
  const { runtime } = context;
  const steps: Progress[] = [];
  const started = await runtime.db.transaction().execute(async (transaction) => {
    const claim = await claimRun(transaction, plan.runId);
    if (!claim) return undefined;
    await spend(transaction, addressLimit(context));
    await plan.admit?.(transaction);
    const work = plan.work((step) => {
      if (steps.length < MAX_STEPS || !step.request) steps.push(step);
    });
    // It may fail before the commit returns, and is awaited only after that.
    work.catch(() => {});
    return { claim, work };
  });
  if (started) runtime.background.add(conduct(runtime, plan, started.claim, steps, started.work));
  return started !== undefined;
}
