import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type RunnerOptions, run, type WorkerEvents } from "graphile-worker";
import { openPool } from "@/db/client";
import { queueLogger } from "../runtime/job-queue";
import type { Runtime } from "../runtime/runtime";

const RESTART_MS = 1000;

/** A graphile-worker runner that is started again whenever it gives up, as it may when the database is away. */
export class QueueRunner {
  /** The name under which it holds its jobs. */
  poolId = "";
  readonly #stopping = new AbortController();
  readonly #ended: Promise<void>;

  constructor(
    private readonly runtime: Runtime,
    private readonly options: Pick<RunnerOptions, "taskList" | "parsedCronItems" | "pollInterval"> & {
      concurrency: number;
    },
  ) {
    this.#ended = this.#keepRunning();
  }

  /** Takes no more jobs, and resolves when those under way have ended. */
  stop(): Promise<void> {
    this.#stopping.abort();
    return this.#ended;
  }

  async #keepRunning(): Promise<void> {
    const { signal } = this.#stopping;
    while (!signal.aborted) {
      await this.#runOnce().catch((err) => this.runtime.log.warn({ err }, "the job queue stopped"));
      await sleep(RESTART_MS, undefined, { signal }).catch(() => {});
    }
  }

  async #runOnce(): Promise<void> {
    const { databaseUrl, log } = this.runtime;
    const { signal } = this.#stopping;
    // One more listens for new jobs. The tasks themselves use the runtime's connections.
    const pgPool = openPool(databaseUrl, this.options.concurrency + 1, (err) =>
      log.debug({ err }, "a database connection broke"),
    );
    const events = new EventEmitter() as WorkerEvents;
    events.on("pool:create", ({ workerPool }) => {
      this.poolId = workerPool.id;
    });
    try {
      const runner = await run({ ...this.options, pgPool, events, logger: queueLogger(log), noHandleSignals: true });
      // It may have stopped by itself already.
      const stop = () => runner.stop().catch(() => {});
      if (signal.aborted) await stop();
      signal.addEventListener("abort", stop);
      await runner.promise.finally(() => signal.removeEventListener("abort", stop));
    } finally {
      await pgPool.end();
    }
  }
}
