import { getDomain } from "tldts";
import { parseTarget } from "@/lib/grade/target";
import type { Outcome } from "./perform";

/** Fewer than this may well have failed together. */
const WITNESSES = 6;
/** A shorter silence is chance. An unreachable run waits this long, to see whether anything else answers. */
export const SILENCE_MS = 2000;

const SUMMARY = "Assay reached no host at all, so the fault is probably in its own network.";

/** Hosts under one registered domain are related, and so are the ports of one address. */
function siteOf(target: string): string {
  const { hostname } = new URL(`http://${parseTarget(target).host}`);
  return getDomain(hostname) ?? hostname;
}

/** Tells the loss of this process's own network from its targets' outages. Times are in milliseconds. */
export class NetworkWatch {
  /** Sites that were up, and have become unreachable since anything last answered. */
  readonly #witnesses = new Set<string>();
  #answeredAt = Number.NEGATIVE_INFINITY;
  #lastLoss?: { from: number; to: number };

  /** Call it as each run ends. */
  note({ claim, target, run }: Outcome, endedAt: number): void {
    if (run?.reading.unreachable) {
      // A host that was down already says nothing about us.
      if (/ui*$/.test(claim.recent)) this.#witnesses.add(siteOf(target));
    } else if (run && run.reading.ms !== null) {
      if (this.#witnesses.size >= WITNESSES && endedAt - this.#answeredAt >= SILENCE_MS) {
        this.#lastLoss = { from: this.#answeredAt, to: endedAt };
      }
      this.#witnesses.clear();
      this.#answeredAt = endedAt;
    }
  }

  isSilentSince(time: number): boolean {
    return this.#answeredAt < time;
  }

  #wasLostAt(time: number): boolean {
    if (this.#witnesses.size >= WITNESSES && this.isSilentSince(time)) return true;
    // A request sent during a loss may time out only after it.
    return this.#lastLoss !== undefined && this.#lastLoss.from < time && time < this.#lastLoss.to;
  }

  /** The outcome as it should be recorded. Its receipt still tells just what was seen. */
  judged(outcome: Outcome, startedAt: number): Outcome {
    const { run, claim } = outcome;
    if (!run?.reading.unreachable || !this.#wasLostAt(startedAt)) return outcome;
    const reading = { ...run.reading, status: "inconclusive" as const, summary: SUMMARY, changes: [] };
    return { ...outcome, run: { ...run, reading, memory: claim.memory } };
  }
}
