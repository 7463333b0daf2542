import { Connection } from "./connection";
import type { Guard, Route } from "./guard";

/** How long an unused origin keeps its sockets, and how long one look-up serves new ones. */
const KEEP_MS = 5000;

/** One origin's connections, and the requests that wait for them. */
export class Origin {
  readonly #idle: Connection[] = [];
  readonly #waiting = new Set<() => void>();
  readonly #expiry: NodeJS.Timeout;
  #inFlight = 0;
  #lookUp?: { route: Promise<Route>; at: number };

  constructor(
    private readonly url: URL,
    private readonly guard: Guard,
    private readonly maxInFlight: number,
    private readonly onClose: () => void,
  ) {
    this.#expiry = setTimeout(() => this.#inFlight === 0 && this.close(), KEEP_MS).unref();
  }

  /** Runs `work` once there is room among those that are running; rejects if `signal` ends the wait. */
  async inTurn<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    if (this.#inFlight < this.maxInFlight) this.#inFlight++;
    else await this.#queue(signal);
    try {
      return await work();
    } finally {
      const [next] = this.#waiting;
      if (next) next();
      else if (--this.#inFlight === 0) this.#expiry.refresh();
    }
  }

  take(fresh: boolean): Connection {
    const kept = this.#idle.pop();
    if (kept && !fresh) return kept;
    kept?.destroy();
    return new Connection(this.url, () => this.#route());
  }

  giveBack(connection: Connection): void {
    if (connection.isReusable) this.#idle.push(connection);
    else connection.destroy();
  }

  close(): void {
    clearTimeout(this.#expiry);
    for (const connection of this.#idle.splice(0)) connection.destroy();
    this.onClose();
  }

  #queue(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const start = () => {
        this.#waiting.delete(start);
        signal.removeEventListener("abort", leave);
        resolve();
      };
      const leave = () => {
        this.#waiting.delete(start);
        reject(signal.reason);
      };
      this.#waiting.add(start);
      signal.addEventListener("abort", leave, { once: true });
    });
  }

  #route(): Promise<Route> {
    const now = performance.now();
    if (!this.#lookUp || now - this.#lookUp.at > KEEP_MS) this.#lookUp = { route: this.guard.route(this.url), at: now };
    return this.#lookUp.route;
  }
}

/** The origins in use. Each removes itself when idle, so a long-lived transport does not grow. */
export class Origins {
  readonly #inUse = new Map<string, Origin>();

  constructor(
    private readonly guard: Guard,
    private readonly maxInFlight: number,
  ) {}

  of(url: URL): Origin {
    const key = url.origin;
    const origin =
      this.#inUse.get(key) ?? new Origin(new URL(key), this.guard, this.maxInFlight, () => this.#inUse.delete(key));
    this.#inUse.set(key, origin);
    return origin;
  }

  close(): void {
    for (const origin of this.#inUse.values()) origin.close();
  }
}
