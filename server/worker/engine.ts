import { setTimeout as sleep } from "node:timers/promises";
import type { Runtime } from "../runtime/runtime";
import { fundClaims } from "../services/metering/monitor-runs";
import { abandonClaims, type Claim, claimDue, RENEW_MS, type Room, renewClaims } from "../services/monitor-runs/claim";
import { NetworkWatch, SILENCE_MS } from "../services/monitor-runs/own-network";
import { perform } from "../services/monitor-runs/perform";
import { heavyRunsAtOnce } from "../services/monitor-runs/run-slots";
import { Recorder } from "./recorder";

/** Nearly all of them are only waiting for a reply. */
const LIGHT_AT_ONCE = 4000;
/** Runs that start together wait for each other's CPU, which would show in their latencies. */
const BATCH = 250;
const WORKSPACE_SHARE = 0.75;

/** One process's runs, from their claims to their records. */
export class Engine {
  /** With the time at which each was made or last renewed. */
  readonly #held = new Map<Claim, number>();
  readonly #running = new Set<Promise<void>>();
  readonly #watch = new NetworkWatch();
  readonly #recorder: Recorder;
  #stopping = false;

  constructor(private readonly runtime: Runtime) {
    this.#recorder = new Recorder(runtime, ({ claim }) => this.#held.delete(claim));
  }

  /** Claims one batch and starts its runs. It does not wait for them, so a slow target holds up nothing. */
  async startDue(): Promise<void> {
    if (this.#stopping) return;
    const { db, now } = this.runtime;
    const rooms = { light: this.#room(false, LIGHT_AT_ONCE), heavy: this.#room(true, heavyRunsAtOnce(this.runtime)) };
    await this.#track(async () => {
      const claims = await db
        .transaction()
        .execute(async (transaction) => fundClaims(transaction, await claimDue(transaction, now(), rooms), now()));
      for (const claim of claims) {
        this.#held.set(claim, performance.now());
        this.#track(() => this.#run(claim)).catch((err) => this.runtime.log.error({ err }, "a run failed"));
      }
    });
  }

  async renew(): Promise<void> {
    const now = performance.now();
    const ageing = [...this.#held].filter(([, since]) => now - since > RENEW_MS).map(([claim]) => claim);
    await renewClaims(this.runtime.db, ageing);
    for (const claim of ageing) if (this.#held.has(claim)) this.#held.set(claim, now);
  }

  /** Runs that outlast the grace are left for another process. What they see as this one closes is never recorded. */
  async stop(graceMs: number): Promise<void> {
    this.#stopping = true;
    const ended = async () => {
      while (this.#running.size > 0) await Promise.allSettled(this.#running);
    };
    await Promise.race([ended(), sleep(graceMs, undefined, { ref: false })]);
    await this.#recorder.close();
    await abandonClaims(this.runtime.db, [...this.#held.keys()]);
  }

  #track(work: () => Promise<void>): Promise<void> {
    const running = work().finally(() => this.#running.delete(running));
    this.#running.add(running);
    return running;
  }

  #room(heavy: boolean, limit: number): Room {
    const held: Room["held"] = {};
    let free = limit;
    for (const claim of this.#held.keys()) {
      if (claim.heavy !== heavy) continue;
      held[claim.workspace_id] = (held[claim.workspace_id] ?? 0) + 1;
      free -= 1;
    }
    return { free: Math.min(Math.max(free, 0), BATCH), share: Math.ceil(limit * WORKSPACE_SHARE), held };
  }

  async #run(claim: Claim): Promise<void> {
    const startedAt = performance.now();
    const outcome = await perform(this.runtime, claim);
    this.#watch.note(outcome, performance.now());
    if (outcome.run?.reading.unreachable && this.#watch.isSilentSince(startedAt)) await sleep(SILENCE_MS);
    this.#recorder.add(this.#watch.judged(outcome, startedAt));
  }
}
