import pLimit, { type LimitFunction } from "p-limit";
import { Problem } from "@/lib/errors";

/** Keeps part of a job pool free of any one caller, so that its slow targets cannot make everyone else wait. */
export class Shares {
  readonly #callers = new Map<string, { turns: LimitFunction; admitted: number }>();
  readonly #running: number;
  readonly #admitted: number;

  constructor({ concurrency, queue }: { concurrency: number; queue: number }) {
    this.#running = Math.ceil(concurrency * 0.75);
    this.#admitted = this.#running + Math.ceil(queue / 2);
  }

  /** Throws at once, before any promise, when the caller has used its share. */
  run<Output>(caller: string, work: () => Promise<Output>): Promise<Output> {
    const share = this.#callers.get(caller) ?? { turns: pLimit(this.#running), admitted: 0 };
    if (share.admitted >= this.#admitted) {
      const refusal = `Your address has ${share.admitted} runs under way or waiting; try again when one has ended.`;
      throw new Problem("rate-limited", refusal, 10);
    }
    share.admitted += 1;
    this.#callers.set(caller, share);
    return share.turns(work).finally(() => {
      share.admitted -= 1;
      if (share.admitted === 0) this.#callers.delete(caller);
    });
  }
}
