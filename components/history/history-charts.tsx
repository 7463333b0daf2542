"use client";

import { columnsOf } from "@/lib/history/columns";
import type { History } from "@/lib/history/schemas";
import { OutcomeCharts } from "../outcomes/outcome-charts";
import { GradeChart } from "./grade-chart";
import { LatencyChart } from "./latency-chart";
import { UptimeChart } from "./uptime-chart";

export function HistoryCharts({ history }: { history: History }) {
  const columns = columnsOf(history);
  return (
    <>
      {history.points.some(({ grade }) => grade) && (
        <GradeChart columns={columns} bucketed={history.bucketSeconds !== null} />
      )}
      <OutcomeCharts columns={columns} />
      <UptimeChart columns={columns} />
      {history.total.latency && <LatencyChart columns={columns} history={history} />}
    </>
  );
}
