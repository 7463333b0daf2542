import { formatNumber } from "@/lib/format";
import { formatMs, formatUptime } from "@/lib/history/format";
import type { Figures } from "@/lib/history/schemas";

export function Totals({ total: { uptime, up, down, inconclusive, latency } }: { total: Figures }) {
  const figures = {
    Uptime: formatUptime(uptime),
    Runs: formatNumber(up + down + inconclusive),
    Failed: formatNumber(down),
    p50: formatMs(latency?.p50),
    p95: formatMs(latency?.p95),
    p99: formatMs(latency?.p99),
  };
  return (
    <dl className="grid grid-cols-3 gap-px overflow-clip rounded-lg border bg-line md:grid-cols-6">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name} className="bg-surface px-3 py-3 sm:px-5">
          <dt className="text-xs text-muted">{name}</dt>
          <dd className="mt-0.5 font-serif text-xl whitespace-nowrap lining-nums sm:text-2xl">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
