import type { Metadata } from "next";
import { FirstMonitor } from "@/components/monitors/first-monitor";
import { KeepFresh } from "@/components/monitors/keep-fresh";
import { MonitorList } from "@/components/monitors/monitor-list";
import { PausedByPlan, PlanUsage } from "@/components/monitors/plan-usage";
import { Unheard } from "@/components/monitors/unheard";
import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page";
import { filterFrom, newMonitorPath } from "@/lib/monitors/dashboard";
import { call } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Monitors" };

type Props = { searchParams: Promise<Record<string, string | string[] | undefined>> };

export default async function DashboardPage({ searchParams }: Props) {
  const filter = filterFrom(await searchParams);
  const [dashboard, channels] = await Promise.all([call("getDashboard", filter), call("listChannels", {})]);
  const { plan, counts } = dashboard;
  const actions = counts.all > 0 && (
    <>
      <ButtonLink href="/dashboard/monitors/export" download>
        Export as YAML
      </ButtonLink>
      <ButtonLink href={newMonitorPath()} variant="primary">
        New monitor
      </ButtonLink>
    </>
  );
  return (
    <Page>
      <div className="space-y-6">
        <PageHeader title="Monitors" actions={actions}>
          <PlanUsage plan={plan} used={counts.all} />
        </PageHeader>
        <PausedByPlan plan={plan} count={dashboard.pausedByPlan} />
        {counts.all > 0 && <Unheard channels={channels.items} />}
        {counts.all > 0 ? <MonitorList dashboard={dashboard} filter={filter} /> : <FirstMonitor />}
      </div>
      <KeepFresh seconds={10} />
    </Page>
  );
}
