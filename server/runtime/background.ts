import type { Logger } from "pino";

/** Work that outlives the request that started it, kept so that a shutdown can wait for it. */
export class Background {
  readonly #tasks = new Set<Promise<unknown>>();

  constructor(private readonly log: Logger) {}

  add(work: Promise<unknown>): void {
    const task = work
      .catch((err) => this.log.error({ err }, "background work failed"))
      .finally(() => this.#tasks.delete(task));
    this.#tasks.add(task);
  }

  async settled(): Promise<void> {
    while (this.#tasks.size > 0) await Promise.all(this.#tasks);
  }
}
