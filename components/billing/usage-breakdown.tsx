import type { ReactNode } from "react";
import { formatDate, formatNumber } from "@/lib/format";
import { monitorPath } from "@/lib/monitors/dashboard";
import { PRICES } from "@/lib/prices";
import type { Usage } from "@/server/services/metering/get-usage";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { Disclosure } from "../ui/disclosure";
import { EmptyState } from "../ui/empty-state";
import { Table } from "../ui/table";
import { money } from "./money";

const DAY_MS = 86_400_000;
const AMOUNTS = ["Runs", "Usage"].map((title) => ({ title, className: "text-right" }));

type Line = { key: string; name: ReactNode; runs: number; micros: number };

function UsageTable({ by, lines }: { by: string; lines: Line[] }) {
  return (
    <Table label={`Usage by ${by.toLowerCase()}`} columns={[{ title: by }, ...AMOUNTS]}>
      {lines.map(({ key, name, runs, micros }) => (
        <tr key={key} className="tabular-nums">
          <th scope="row" className="font-normal wrap-anywhere">
            {name}
          </th>
          <td className="text-right whitespace-nowrap">{formatNumber(runs)}</td>
          <td className="text-right whitespace-nowrap">{money(micros)}</td>
        </tr>
      ))}
    </Table>
  );
}

/** The table below it has the same figures. */
function DayBars({ usage: { byDay, periodStart, periodEnd } }: { usage: Usage }) {
  const first = Math.floor(Date.parse(periodStart) / DAY_MS);
  const days = Array.from({ length: Math.ceil(Date.parse(periodEnd) / DAY_MS) - first }, (_, offset) => {
    const day = new Date((first + offset) * DAY_MS).toISOString().slice(0, 10);
    return { day, micros: byDay.find((each) => each.day === day)?.micros ?? 0 };
  });
  const most = Math.max(1, ...days.map(({ micros }) => micros));
  return (
    <div aria-hidden className="space-y-1.5 p-4 text-xs text-muted sm:p-5">
      <p className="border-b border-dashed pb-1">{money(most)} a day</p>
      <div className="flex h-28 items-end gap-px border-b border-edge sm:gap-1">
        {days.map(({ day, micros }) => (
          <div
            key={day}
            title={`${formatDate(day)}: ${money(micros)}`}
            className="flex-1 bg-accent"
            style={{ height: `${(100 * micros) / most}%` }}
          />
        ))}
      </div>
      <p className="flex justify-between">
        <span>{formatDate(periodStart)}</span>
        <span>{formatDate(periodEnd)}</span>
      </p>
    </div>
  );
}

export function UsageBreakdown({ usage }: { usage: Usage }) {
  const { byDay, byKind, byMonitor } = usage;
  if (byDay.length === 0)
    return (
      <Card flush>
        <EmptyState
          title="Nothing used in this period"
          action={<ButtonLink href="/dashboard/monitors/new">Add a monitor</ButtonLink>}
        >
          Monitors, suites, outcomes and effects show here as they run.
        </EmptyState>
      </Card>
    );
  const monitors = byMonitor.map(({ monitorId, name, ...amounts }) => ({
    ...amounts,
    key: monitorId,
    name:
      name === null ? (
        "A deleted monitor"
      ) : (
        <a href={monitorPath(monitorId)} className="link">
          {name}
        </a>
      ),
  }));
  return (
    <>
      <Card flush>
        <DayBars usage={usage} />
        <Disclosure summary={<span className="text-xs/5 text-muted">Usage by day as a table</span>}>
          <UsageTable by="Day" lines={byDay.map((line) => ({ ...line, key: line.day, name: formatDate(line.day) }))} />
        </Disclosure>
      </Card>
      <div className="grid items-start gap-4 md:grid-cols-2">
        <Card flush>
          <UsageTable
            by="Kind"
            lines={byKind.map((line) => ({ ...line, key: line.kind, name: PRICES[line.kind].title }))}
          />
        </Card>
        {monitors.length > 0 && (
          <Card flush>
            <UsageTable by="Monitor" lines={monitors} />
          </Card>
        )}
      </div>
    </>
  );
}
