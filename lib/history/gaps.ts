import { iso } from "./ranges";
import type { Gap } from "./schemas";
import type { Summary } from "./summary";

interface Timing {
  from: number;
  to: number;
  interval: number;
  /** Null when each summary is one run. */
  width: number | null;
  paused: boolean;
  inMaintenance(at: number): boolean;
}

/** A run may start late by this share of its interval before its slot counts as missed. */
const LATENESS = 0.75;
const SAMPLES = 400;

/** Where runs were due and none was made. Among buckets, only whole empty ones count. */
export function gapsBetween(summaries: Summary[], timing: Timing): Gap[] {
  const { from, to, interval, width, paused, inMaintenance } = timing;
  const step = Math.max(interval, (to - from) / SAMPLES);
  const gaps: Gap[] = [];

  for (const [index, next] of [...summaries, undefined].entries()) {
    const before = summaries[index - 1];
    const due = before ? before.last + interval : from;
    const resumed = next?.first ?? to;
    if (resumed - due < interval * (before ? LATENESS : 1 + LATENESS)) continue;
    const start = width && before ? before.start + width : due;
    const end = width && next ? next.start : resumed;
    const otherwise = paused && !next ? "paused" : "no-data";

    const count = Math.max(1, Math.round((end - start) / step));
    const edge = (part: number) => start + ((end - start) * part) / count;
    for (let part = 0; part < count && start < end; part++) {
      const reason = inMaintenance(edge(part + 0.1)) ? "maintenance" : otherwise;
      const open = gaps.at(-1);
      if (part > 0 && open?.reason === reason) open.to = iso(edge(part + 1));
      else gaps.push({ from: iso(edge(part)), to: iso(edge(part + 1)), reason });
    }
  }
  return gaps;
}
