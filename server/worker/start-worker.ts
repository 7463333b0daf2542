import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { parseCronItems, type TaskList } from "graphile-worker";
import type { Runtime } from "../runtime/runtime";
import { BEAT_MS, beat, buryDeadInstances } from "../services/monitor-runs/instances";
import { enqueueDueRuns, RUN_DUE } from "../services/monitor-runs/queue";
import { Engine } from "./engine";
import { QueueRunner } from "./queue-runner";
import { CRON, TASKS, type Task } from "./tasks";

const TICK_MS = 250;
/** Jobs are announced, but after an outage graphile-worker may take a minute to listen again. */
const POLL_MS = 500;
const BURY_MS = 10_000;
const TASKS_AT_ONCE = 8;
const GRACE_MS = 4000;

function startUpkeep(runtime: Runtime): QueueRunner {
  const taskList: TaskList = {};
  for (const [name, task] of Object.entries<Task>(TASKS)) {
    taskList[name] = async (payload) => void (await task(runtime, payload as never));
  }
  // The key keeps a slow task from piling up, and its next time is its next try.
  const timetable = Object.entries(CRON).map(([task, match]) => ({
    task,
    match,
    options: { backfillPeriod: 0, jobKey: `cron ${task}`, maxAttempts: 2 },
  }));
  return new QueueRunner(runtime, { taskList, parsedCronItems: parseCronItems(timetable), concurrency: TASKS_AT_ONCE });
}

/** Gives a function that does the work only if it was not done within the last `ms`. */
function atMostEvery(ms: number, work: () => Promise<void>): () => Promise<void> {
  let doneAt = Number.NEGATIVE_INFINITY;
  return async () => {
    if (performance.now() - doneAt < ms) return;
    await work();
    doneAt = performance.now();
  };
}

/**
 * Runs monitors and tasks in this process, and resolves with the function that stops it. Whenever something is due
 * there is one job for a batch of it, which goes to whichever worker is free first.
 */
export async function startWorker(runtime: Runtime): Promise<() => Promise<void>> {
  const { db, log } = runtime;
  const id = randomUUID();
  const engine = new Engine(runtime);
  const runners: QueueRunner[] = [];
  const sayAlive = atMostEvery(BEAT_MS, async () => {
    await engine.renew();
    await beat(
      runtime,
      id,
      runners.map(({ poolId }) => poolId),
    );
  });
  const bury = atMostEvery(BURY_MS, () => buryDeadInstances(runtime));
  await sayAlive();

  // A job may have waited through an outage, so the beat that skips missed slots comes first.
  const runDue = () => sayAlive().then(() => engine.startDue());
  // On a runner of its own, so that deliveries and upkeep never delay a run.
  runners.push(
    new QueueRunner(runtime, {
      taskList: { [RUN_DUE]: runDue },
      parsedCronItems: [],
      concurrency: 1,
      pollInterval: POLL_MS,
    }),
    startUpkeep(runtime),
  );

  let stopping = false;
  async function keepTime(): Promise<void> {
    for (let failing = false; !stopping; await sleep(TICK_MS)) {
      try {
        await sayAlive();
        await enqueueDueRuns(db, runtime.now());
        await bury();
        failing = false;
      } catch (err) {
        if (!failing) log.warn({ err }, "monitors wait for the database");
        failing = true;
      }
    }
  }
  const clock = keepTime();

  return async () => {
    stopping = true;
    const queues = Promise.all([clock, ...runners.map((runner) => runner.stop())]);
    await Promise.all([
      engine.stop(GRACE_MS).catch((err) => log.warn({ err }, "runs under way could not be handed over")),
      Promise.race([queues, sleep(GRACE_MS, undefined, { ref: false })]),
    ]);
  };
}
