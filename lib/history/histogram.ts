/**
 * Latencies are counted in bins that each end `GROWTH` times above the last, so histograms merge without loss and a
 * percentile read from one is within 1% of the true one. Stored rollups depend on all three constants.
 */
export const GROWTH = 1.019;
export const FLOOR_MS = 0.01;
/** An entry is `bin * BIN_UNIT + count`. A bin may appear more than once, so to merge is to concatenate. */
export const BIN_UNIT = 2 ** 20;

export type Histogram = number[];

const binOf = (entry: number) => Math.floor(entry / BIN_UNIT);
const countOf = (entry: number) => entry % BIN_UNIT;

/** With one entry for each bin. For storing a day, whose counts fit an entry. */
export function compact(histogram: Histogram): Histogram {
  const entries = new Map<number, number>();
  for (const entry of histogram)
    entries.set(binOf(entry), (entries.get(binOf(entry)) ?? entry - countOf(entry)) + countOf(entry));
  return [...entries.values()];
}

/** By nearest rank, for rising whole `percents`. The histogram is not empty. */
export function percentiles(histogram: Histogram, percents: number[]): number[] {
  const total = histogram.reduce((sum, entry) => sum + countOf(entry), 0);
  const ranks = percents.map((percent) => Math.ceil((percent * total) / 100));
  const found: number[] = [];
  let seen = 0;
  for (const entry of Int32Array.from(histogram).sort()) {
    seen += countOf(entry);
    while (seen >= (ranks[found.length] ?? Number.POSITIVE_INFINITY))
      found.push((2 * FLOOR_MS * GROWTH ** binOf(entry)) / (GROWTH + 1));
  }
  return found;
}
