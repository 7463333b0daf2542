import type { ReactNode } from "react";
import type { Column } from "@/lib/history/columns";
import type { Point } from "@/lib/history/schemas";
import { Card } from "../ui/card";
import { cx } from "../ui/cx";
import { Disclosure } from "../ui/disclosure";
import { Table } from "../ui/table";
import { GAP_LOOKS, OUTAGE } from "./plot-looks";
import type { PointFacts } from "./time-plot";

interface ChartCardProps {
  title: string;
  /** `swatch` is the classes of a sample. Outages and gaps are added. */
  legend: { title: string; swatch: string }[];
  columns: Column[];
  /** Fills the table behind the chart, so it names the same facts for every point. */
  describe(point: Point): PointFacts;
  children: ReactNode;
}

function ChartTable({ title, columns, describe }: Pick<ChartCardProps, "title" | "columns" | "describe">) {
  const sample = columns.find(({ point }) => point)?.point;
  const names = sample ? describe(sample).facts.map(([name]) => name) : [];
  return (
    <Table label={title} columns={[{ title: "Time (UTC)" }, ...names.map((name) => ({ title: name }))]}>
      {columns.toReversed().map(({ at, title: time, point, gap }) => {
        const { facts, receiptId } = point ? describe(point) : { facts: [], receiptId: null };
        return (
          <tr key={at}>
            <th scope="row" className="font-normal">
              {receiptId ? (
                <a href={`/r/${receiptId}`} className="link">
                  {time}
                </a>
              ) : (
                time
              )}
            </th>
            {facts.map(([name, value]) => (
              <td key={name}>{value}</td>
            ))}
            {gap && <td colSpan={names.length}>{GAP_LOOKS[gap].title}</td>}
          </tr>
        );
      })}
    </Table>
  );
}

export function ChartCard({ legend, children, ...table }: ChartCardProps) {
  const gaps = Object.entries(GAP_LOOKS).filter(([reason]) => table.columns.some(({ gap }) => gap === reason));
  const outages = table.columns.some(({ point }) => point?.uptime === 0) ? [OUTAGE] : [];
  const backdrops = [...outages, ...gaps.map(([, look]) => look)]
    .filter(({ title }) => !legend.some((entry) => entry.title === title))
    .map(({ title, fill }) => ({ title, swatch: cx("size-3 border", fill) }));
  return (
    <Card flush className="overflow-visible!">
      <div className="space-y-4 p-4 sm:p-5">
        <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-1">
          <h3 className="font-semibold">{table.title}</h3>
          <ul className="flex flex-wrap gap-x-4 gap-y-1 text-xs text-muted">
            {[...legend, ...backdrops].map(({ title, swatch }) => (
              <li key={title} className="flex items-center gap-1.5">
                <span className={swatch} />
                {title}
              </li>
            ))}
          </ul>
        </div>
        {children}
      </div>
      <Disclosure summary={<span className="text-xs/5 text-muted">{table.title} as a table</span>}>
        <div className="max-h-80 overflow-auto border-t whitespace-nowrap tabular-nums">
          <ChartTable {...table} />
        </div>
      </Disclosure>
    </Card>
  );
}
