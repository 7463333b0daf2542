import { setMaxListeners } from "node:events";
import type { Send } from "./types";

/**
 * Ends a run when its caller's signal fires or the transport closes. A run is held only while it has requests under
 * way: `AbortSignal.any` would leave a trace of every run on a long-lived transport.
 */
export class Lifetimes {
  readonly #busy = new Set<() => void>();
  #hasEnded = false;

  bound(outer: AbortSignal | undefined, open: (signal: AbortSignal) => Send): Send {
    const run = new AbortController();
    setMaxListeners(0, run.signal);
    const end = () => run.abort();
    const send = open(run.signal);
    let underWay = 0;
    return async (request) => {
      if (this.#hasEnded || outer?.aborted) end();
      if (underWay++ === 0) {
        this.#busy.add(end);
        outer?.addEventListener("abort", end);
      }
      try {
        return await send(request);
      } finally {
        if (--underWay === 0) {
          this.#busy.delete(end);
          outer?.removeEventListener("abort", end);
        }
      }
    };
  }

  endAll(): void {
    this.#hasEnded = true;
    for (const end of this.#busy) end();
  }
}
