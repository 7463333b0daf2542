import type { Column } from "@/lib/history/columns";
import { formatMs } from "@/lib/history/format";
import type { History, Point } from "@/lib/history/schemas";
import { ChartCard } from "../charts/chart-card";
import { LazyLines } from "../charts/lazy-lines";
import type { Series } from "../charts/lines";
import { type PointFacts, TimePlot } from "../charts/time-plot";

type Measure = Series & { swatch: string };

const MEDIAN: Measure = {
  name: "p50",
  colour: "var(--color-ink)",
  swatch: "w-4 border-t-2 border-ink",
  of: ({ latency }) => latency?.p50,
};

const PERCENTILES: Measure[] = [
  MEDIAN,
  { name: "p95", colour: "var(--color-fair)", swatch: "w-4 border-t-2 border-fair", of: ({ latency }) => latency?.p95 },
  {
    name: "p99",
    colour: "var(--color-muted)",
    dash: "3 2",
    swatch: "w-4 border-t-2 border-dotted border-muted",
    of: ({ latency }) => latency?.p99,
  },
];

/** Every percentile of a single run is the same. */
const EACH_RUN: Measure[] = [
  {
    ...MEDIAN,
    name: "Latency",
    mark: ({ down }) => (down > 0 ? { fill: "var(--color-bad)", stroke: "var(--color-bad)" } : undefined),
  },
];

const axis = { format: (ms: number) => (ms >= 1000 ? `${ms / 1000}s` : `${ms}ms`) };

export function LatencyChart({ columns, history }: { columns: Column[]; history: History }) {
  const { bucketSeconds, latencyLimitMs: limit } = history;
  const measures = bucketSeconds ? PERCENTILES : EACH_RUN;
  const describe = (point: Point): PointFacts => ({
    facts: measures.map(({ name, of }) => [name, formatMs(of(point))]),
    receiptId: point.receiptId,
  });
  return (
    <ChartCard
      title="Latency"
      legend={measures.map(({ name, swatch }) => ({ title: name, swatch }))}
      columns={columns}
      describe={describe}
    >
      <TimePlot label="Latency" columns={columns} describe={describe} className="h-52">
        <LazyLines
          columns={columns}
          series={measures}
          axis={axis}
          threshold={limit === null ? undefined : { value: limit, label: `Alert: p95 over ${formatMs(limit)}` }}
        />
      </TimePlot>
    </ChartCard>
  );
}
