import type { Column } from "@/lib/history/columns";
import type { Point } from "@/lib/history/schemas";
import { ChartCard } from "../charts/chart-card";
import { LazyLines } from "../charts/lazy-lines";
import type { Series } from "../charts/lines";
import { type PointFacts, TimePlot } from "../charts/time-plot";

const INK = "var(--color-ink)";
const BAD = "var(--color-bad)";
const LINE = "w-4 border-t-2 border-ink";

const VALUE: Series = { name: "Value", colour: INK, of: ({ outcome }) => outcome?.value };
const AGREEING: Series = {
  name: "Agreeing",
  colour: INK,
  of: ({ outcome }) => outcome?.agreeing,
  mark: ({ down }) => (down > 0 ? { fill: BAD, stroke: BAD } : undefined),
};

const describe = ({ outcome, receiptId }: Point): PointFacts => ({
  facts: [
    ["Value", outcome?.preview ?? "Not verified"],
    ["Agreeing", outcome ? `${outcome.agreeing} of ${outcome.providers}` : "–"],
  ],
  receiptId,
});

/** Round ticks around the values, with room on both sides so that a steady value is a level line. */
function scaleOf(values: number[]) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const span = Math.max(high - low, Math.abs(high) / 50) || 1;
  const power = 10 ** Math.floor(Math.log10(span / 2));
  const step = power * ([1, 2, 5].find((each) => each * power >= span / 3) ?? 10);
  const [first, last] = [Math.ceil(low / step) - 1, Math.floor(high / step) + 1];
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
  const notation = step >= 100 ? "compact" : "standard";
  const { format } = new Intl.NumberFormat("en-US", { notation, maximumSignificantDigits: 4, useGrouping: false });
  return { domain: [first * step, last * step] as [number, number], axis: { ticks, format } };
}

/** A bucket is shown by the run that it opens: its last failed one, or else its slowest. */
export function OutcomeCharts({ columns }: { columns: Column[] }) {
  const outcomes = columns.flatMap(({ point }) => point?.outcome ?? []);
  const latest = outcomes.at(-1);
  if (!latest) return null;
  const values = outcomes.flatMap(({ value }) => value ?? []);
  const most = Math.max(...outcomes.map(({ providers }) => providers));
  const plot = { columns, describe };
  return (
    <>
      {values.length > 0 && (
        <ChartCard title="Value" legend={[{ title: "Verified value", swatch: LINE }]} {...plot}>
          <TimePlot label="Value" className="h-52" {...plot}>
            <LazyLines columns={columns} series={[VALUE]} {...scaleOf(values)} />
          </TimePlot>
        </ChartCard>
      )}
      <ChartCard title="Agreement" legend={[{ title: "Providers that agree", swatch: LINE }]} {...plot}>
        <TimePlot label="Agreement" className="h-40" {...plot}>
          <LazyLines
            columns={columns}
            series={[AGREEING]}
            domain={[0, most]}
            axis={{ ticks: Array.from({ length: most + 1 }, (_, count) => count), format: String }}
            threshold={{ value: latest.required, label: `${latest.required} must agree` }}
          />
        </TimePlot>
      </ChartCard>
    </>
  );
}
