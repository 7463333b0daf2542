import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import type { Runtime } from "../runtime/runtime";
import type { Outcome } from "../services/monitor-runs/perform";
import { record } from "../services/monitor-runs/record";

const GATHER_MS = 400;
const BATCH = 500;
const MAX_TRIES = 3;

/** Gathers outcomes and writes them in batches. It keeps them through an outage of the database. */
export class Recorder {
  #waiting: Outcome[] = [];
  readonly #failures = new WeakMap<Outcome, number>();
  #writing?: Promise<void>;
  #closed = false;

  /** `onSettled` hears of each outcome once it is written or given up. */
  constructor(
    private readonly runtime: Runtime,
    private readonly onSettled: (outcome: Outcome) => void,
  ) {}

  add(outcome: Outcome): void {
    if (this.#closed) return;
    this.#waiting.push(outcome);
    this.#writing ??= this.#keepWriting();
  }

  /** Takes no more, and tries once more to write what waits. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#writing;
  }

  async #keepWriting(): Promise<void> {
    for (let isLast = false; this.#waiting.length > 0 && !isLast; ) {
      await sleep(GATHER_MS);
      isLast = this.#closed;
      const gathered = this.#waiting.splice(0);
      while (gathered.length > 0) await this.#write(gathered.splice(0, BATCH));
    }
    this.#writing = undefined;
  }

  async #write(batch: Outcome[]): Promise<void> {
    try {
      const { busy } = await record(this.runtime, batch);
      this.#waiting.push(...busy);
      for (const outcome of batch) if (!busy.includes(outcome)) this.onSettled(outcome);
    } catch (err) {
      if (await this.#databaseAnswers()) await this.#isolate(batch, err);
      else this.#waiting.push(...batch);
    }
  }

  #databaseAnswers(): Promise<boolean> {
    return sql`select`.execute(this.runtime.db).then(
      () => true,
      () => false,
    );
  }

  /** One outcome that cannot be written must not take its batch with it. */
  async #isolate(batch: Outcome[], err: unknown): Promise<void> {
    const [outcome] = batch;
    if (batch.length > 1 || !outcome) {
      await this.#write(batch.slice(0, batch.length >> 1));
      return this.#write(batch.slice(batch.length >> 1));
    }
    const failures = (this.#failures.get(outcome) ?? 0) + 1;
    this.#failures.set(outcome, failures);
    if (failures < MAX_TRIES) this.#waiting.push(outcome);
    else {
      this.runtime.log.error({ err, monitorId: outcome.claim.id }, "a run could not be recorded");
      this.onSettled(outcome);
    }
  }
}
