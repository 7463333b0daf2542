import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { Failure } from "./failure";

const SHORT_WAIT_MS = 2000;
/** An origin that asks for more pauses than this, with no other answer between, is no longer waited for. */
const MAX_PAUSES_IN_A_ROW = 2;
/** So that one reply cannot silence a long-lived worker for good. */
const MAX_PAUSE_MS = 3_600_000;
const MAX_PAUSES = 10_000;

interface Pause {
  until: number;
  inARow: number;
}

function retryAfterMs(status: number, headers: Record<string, string>): number | undefined {
  const value = headers["retry-after"]?.trim();
  if (!value || (status !== 429 && status !== 503)) return undefined;
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  // Measured on the server's own clock, which may differ from ours.
  const wait = Date.parse(value) - (Date.parse(headers.date ?? "") || Date.now());
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}

const isWorthWaiting = ({ until, inARow }: Pause) =>
  until - performance.now() <= SHORT_WAIT_MS && inARow <= MAX_PAUSES_IN_A_ROW;

/** What origins have asked for with `Retry-After`. */
export class Pauses {
  readonly #asked = new LRUCache<string, Pause>({ maxSize: MAX_PAUSES, sizeCalculation: () => 1 });

  constructor(private readonly unrelatedRuns: boolean) {}

  #keyOf(url: URL): string {
    return this.unrelatedRuns ? url.href : url.origin;
  }

  /** Takes note of a reply. True if it asks for a pause that is short enough to wait out and try again. */
  note(url: URL, status: number, headers: Record<string, string>): boolean {
    const now = performance.now();
    const wait = retryAfterMs(status, headers);
    const pause = this.#asked.get(this.#keyOf(url)) ?? { until: 0, inARow: 0 };
    // An outage that announces its length is an outage still, and its monitors must go on seeing it.
    if (wait === undefined || (this.unrelatedRuns && status === 503)) {
      pause.inARow = 0;
      return false;
    }
    // Replies that were in flight together ask for one pause.
    if (pause.until <= now) pause.inARow++;
    pause.until = Math.max(pause.until, now + Math.min(wait, MAX_PAUSE_MS));
    this.#asked.set(this.#keyOf(url), pause);
    return isWorthWaiting(pause);
  }

  /** Returns once the origin may be asked, or throws if that is too far off. */
  async waitOut(url: URL, signal: AbortSignal): Promise<void> {
    const pause = this.#asked.get(this.#keyOf(url));
    while (pause && pause.until > performance.now()) {
      const left = pause.until - performance.now();
      if (!isWorthWaiting(pause)) {
        throw new Failure("not-sent", `${url.host} asked for no more requests for ${Math.ceil(left / 1000)} s.`);
      }
      await sleep(Math.ceil(left), undefined, { signal });
    }
  }
}
