import { formatNumber } from "@/lib/format";
import type { Column } from "@/lib/history/columns";
import { formatUptime } from "@/lib/history/format";
import type { Point } from "@/lib/history/schemas";
import { ChartCard } from "../charts/chart-card";
import { AXIS_WIDTH, percent } from "../charts/plot-looks";
import { type PointFacts, TimePlot } from "../charts/time-plot";

const describe = ({ uptime, up, down, inconclusive, receiptId }: Point): PointFacts => ({
  facts: [
    ["Uptime", formatUptime(uptime)],
    ["Up", formatNumber(up)],
    ["Down", formatNumber(down)],
    ["Inconclusive", formatNumber(inconclusive)],
  ],
  receiptId,
});

const LEGEND = [
  { title: "Up", swatch: "size-3 bg-good/55" },
  { title: "Down", swatch: "size-3 bg-bad" },
];
const INCONCLUSIVE = "border border-dashed border-edge";

/** A failure is dark and hangs from the top, and never too thin to see: one run in a thousand still shows. */
function Bar({ uptime }: Point) {
  if (uptime === null) return <div className={`h-full rounded-xs ${INCONCLUSIVE}`} />;
  return (
    <div className="flex h-full flex-col gap-px overflow-clip rounded-xs">
      {uptime < 100 && <div className="min-h-1.5 bg-bad" style={{ height: `${100 - uptime}%` }} />}
      {uptime > 0 && <div className="flex-1 bg-good/55" />}
    </div>
  );
}

export function UptimeChart({ columns }: { columns: Column[] }) {
  const unsure = columns.some(({ point }) => point?.uptime === null);
  const legend = unsure ? [...LEGEND, { title: "Inconclusive", swatch: `size-3 ${INCONCLUSIVE}` }] : LEGEND;
  return (
    <ChartCard title="Uptime" legend={legend} columns={columns} describe={describe}>
      <TimePlot label="Uptime" columns={columns} describe={describe} className="h-20">
        <div className="flex h-full">
          <div
            style={{ width: AXIS_WIDTH }}
            className="-my-1 flex flex-col justify-between pr-1.5 text-right text-xs whitespace-nowrap text-muted"
          >
            <span>100%</span>
            <span>0%</span>
          </div>
          <div className="relative flex-1">
            {columns.map(
              ({ at, point, left, width }) =>
                point && (
                  <div
                    key={at}
                    className="absolute inset-y-0 max-w-12 -translate-x-1/2"
                    style={{ left: percent(left + width / 2), width: percent(width * 0.76) }}
                  >
                    <Bar {...point} />
                  </div>
                ),
            )}
          </div>
        </div>
      </TimePlot>
    </ChartCard>
  );
}
