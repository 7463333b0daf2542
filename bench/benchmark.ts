export type Target = { label: string; value: number } & ({ atLeast: number } | { atMost: number });

export type Report = { figures: Record<string, string>; targets: Target[] };

/** `run` throws when the work was not really done. A missed target is reported, and is no failure. */
export type Benchmark = { name: string; title: string; run(): Promise<Report> };

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.floor(sorted.length / 2)] ?? Number.NaN;
}
