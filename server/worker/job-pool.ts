import pLimit, { type LimitFunction } from "p-limit";
import { Problem } from "@/lib/errors";
import { type ChildLimits, JobChild } from "./job-child";
import type { JobInput, JobName, JobOutput, JobStep } from "./protocol";
import { Shares } from "./shares";

export interface PoolLimits extends ChildLimits {
  concurrency: number;
  /** How many jobs may wait for their turn. */
  queue: number;
}

interface JobOptions<Name extends JobName> {
  onStep?: (step: JobStep<Name>) => void;
  /** The size of an upload in the input. */
  bytes?: number;
  /** The address that asked for it, which gets no more than its share of the pool. */
  caller?: string;
}

/** All the uploads that running and waiting jobs hold. */
const MAX_HELD_BYTES = 512 * 1024 * 1024;
const IDLE_MS = 30_000;

const stopping = () => new Problem("unavailable", "This server is stopping; try again in a moment.", 5);

/** Runs jobs in processes, not threads: a thread that runs out of memory can take the whole server with it. */
export class JobPool {
  readonly #limits: PoolLimits;
  readonly #turns: LimitFunction;
  readonly #shares: Shares;
  readonly #children = new Set<JobChild>();
  readonly #trimming: NodeJS.Timeout;
  #idle: JobChild[];
  #admitted = 0;
  #heldBytes = 0;
  closed = false;

  constructor(limits: PoolLimits) {
    this.#limits = limits;
    this.#turns = pLimit(limits.concurrency);
    this.#shares = new Shares(limits);
    this.#idle = [this.#spawn()];
    this.#trimming = setInterval(() => {
      for (const child of this.#idle.splice(0, this.#idle.length - 1)) child.kill();
    }, IDLE_MS).unref();
  }

  /** Throws at once, before any promise, when there is no room. An input given as a function is loaded in its turn. */
  run<Name extends JobName>(
    name: Name,
    input: JobInput<Name> | (() => Promise<JobInput<Name>>),
    { onStep, bytes = 0, caller }: JobOptions<Name> = {},
  ): Promise<JobOutput<Name>> {
    if (this.closed) throw stopping();
    const { concurrency, queue } = this.#limits;
    if (this.#admitted >= concurrency + queue || this.#heldBytes + bytes > MAX_HELD_BYTES) {
      throw new Problem("unavailable", "This server has as many runs as it can take; try again in a moment.", 10);
    }
    const inTurn = () =>
      this.#turns(async () => {
        const order = { name, input: typeof input === "function" ? await input() : input };
        if (this.closed) throw stopping();
        const child = this.#take();
        try {
          return (await child.perform(order, (step) => onStep?.(step as JobStep<Name>))) as JobOutput<Name>;
        } finally {
          if (child.alive) this.#idle.push(child);
          else this.#keepOneWarm();
        }
      });
    const work = caller === undefined ? inTurn() : this.#shares.run(caller, inTurn);
    this.#admitted += 1;
    this.#heldBytes += bytes;
    return work.finally(() => {
      this.#admitted -= 1;
      this.#heldBytes -= bytes;
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.#trimming);
    for (const child of this.#children) child.kill(stopping());
    await Promise.all([...this.#children].map((child) => child.ended));
  }

  #take(): JobChild {
    this.#idle = this.#idle.filter((child) => child.alive);
    const child = this.#idle.pop() ?? this.#spawn();
    if (this.#turns.activeCount < this.#limits.concurrency) this.#keepOneWarm();
    return child;
  }

  #keepOneWarm(): void {
    if (this.#idle.length === 0 && !this.closed) this.#idle.push(this.#spawn());
  }

  #spawn(): JobChild {
    const child = new JobChild(this.#limits);
    this.#children.add(child);
    void child.ended.then(() => this.#children.delete(child));
    return child;
  }
}
