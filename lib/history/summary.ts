import { groupBy } from "../group-by";
import { type Histogram, percentiles } from "./histogram";
import type { Figures } from "./schemas";

/** One or more runs, in a form that merges exactly. Times are milliseconds since 1970. */
export interface Summary {
  start: number;
  first: number;
  last: number;
  up: number;
  down: number;
  inconclusive: number;
  fastest: number | null;
  slowest: number | null;
  latencies: Histogram;
  /** A pick: the last failed run, or else the slowest. */
  worst: string;
  /** A pick: the run with the lowest grade. */
  lowest: string | null;
}

/** A pick is a 64-bit integer with a run's rank above its time, so that the greatest of many names the run to show. */
export const PICK_TIME_BITS = 43;
export const timeOfPick = (pick: string): number => Number(BigInt.asUintN(PICK_TIME_BITS, BigInt(pick)));

const greaterPick = (a: string, b: string) => (BigInt(a) > BigInt(b) ? a : b);

function among<Value>(values: (Value | null)[], choose: (a: Value, b: Value) => Value): Value | null {
  const present = values.filter((value): value is Value => value !== null);
  return present.length > 0 ? present.reduce((a, b) => choose(a, b)) : null;
}

/** `parts` is not empty. */
export function merge(parts: Summary[], start: number): Summary {
  const each = <Key extends keyof Summary>(key: Key) => parts.map((part) => part[key]);
  const sum = (key: "up" | "down" | "inconclusive") => each(key).reduce((a, b) => a + b);
  return {
    start,
    first: Math.min(...each("first")),
    last: Math.max(...each("last")),
    up: sum("up"),
    down: sum("down"),
    inconclusive: sum("inconclusive"),
    fastest: among(each("fastest"), Math.min),
    slowest: among(each("slowest"), Math.max),
    latencies: ([] as Histogram).concat(...each("latencies")),
    worst: each("worst").reduce(greaterPick),
    lowest: among(each("lowest"), greaterPick),
  };
}

/** One summary for each bucket of `width` milliseconds that has a run, oldest first. */
export const inBuckets = (parts: Summary[], width: number): Summary[] =>
  [...groupBy(parts, ({ start }) => Math.floor(start / width) * width)]
    .map(([start, group]) => merge(group, start))
    .sort((a, b) => a.start - b.start);

/** A percentage, rounded down: 100 means that no run failed. */
export const uptimeOf = (up: number, down: number): number | null =>
  up + down === 0 ? null : Math.floor((up * 100_000) / (up + down)) / 1000;

function latencyOf({ latencies, fastest, slowest }: Summary): Figures["latency"] {
  if (fastest === null || slowest === null) return null;
  const [p50 = 0, p95 = 0, p99 = 0] = percentiles(latencies, [50, 95, 99]).map((estimate) =>
    Math.min(slowest, Math.max(fastest, Number(estimate.toPrecision(4)))),
  );
  return { p50, p95, p99 };
}

export function figuresOf(summary: Summary | undefined): Figures {
  const { up = 0, down = 0, inconclusive = 0 } = summary ?? {};
  return { up, down, inconclusive, uptime: uptimeOf(up, down), latency: summary ? latencyOf(summary) : null };
}
