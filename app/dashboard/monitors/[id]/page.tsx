import type { Metadata } from "next";
import { cache } from "react";
import { z } from "zod";
import { IncidentList } from "@/components/alerts/incident-list";
import { MonitorHistory } from "@/components/history/monitor-history";
import { KeepFresh } from "@/components/monitors/keep-fresh";
import { MonitorActions } from "@/components/monitors/monitor-actions";
import { MonitorRecords } from "@/components/monitors/monitor-records";
import { MonitorStatus } from "@/components/monitors/monitor-status";
import { StepHistory } from "@/components/suites/step-history";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { dashboardPath } from "@/lib/monitors/dashboard";
import { call } from "@/server/runtime/call";

type Props = {
  params: Promise<{ id: string }>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
};

const read = cache((monitorId: string) => call("getMonitor", { monitorId }));

/** A day of a monitor that runs twice in it would make no chart. */
const usualRange = (everySeconds: number) => (everySeconds > 3600 ? "30d" : "24h");

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await read((await params).id)).name };
}

async function Steps({
  monitorId,
  digest,
  query,
}: {
  monitorId: string;
  digest: string;
  query: Props["searchParams"];
}) {
  const before = z.iso.datetime().safeParse((await query).stepsBefore).data;
  const history = await call("listSteps", { monitorId, before, limit: 1000 });
  return <StepHistory digest={digest} history={history} isLatest={before === undefined} />;
}

export default async function MonitorPage({ params, searchParams }: Props) {
  const monitor = await read((await params).id);
  const { id: monitorId, name, kind, method, target, tags } = monitor;
  const [standing, incidents] = await Promise.all([
    call("getMonitorStanding", { monitorId }),
    call("listIncidents", { monitorId, status: "open" }),
  ]);
  const actions = <MonitorActions monitorId={monitorId} state={standing.state} />;
  const allIncidents = (
    <a href={`/dashboard/incidents?monitorId=${monitorId}`} className="link text-sm">
      Earlier incidents
    </a>
  );
  return (
    <Page>
      <div className="space-y-6">
        <PageHeader eyebrow={`${kind} monitor`} title={name} actions={actions}>
          <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
            <span className="mr-1 line-clamp-3 font-mono text-sm">{method ? `${method} ${target}` : target}</span>
            {tags.map((tag) => (
              <a key={tag} href={dashboardPath({ tag })} className="tag hover:border-edge">
                {tag}
              </a>
            ))}
          </p>
        </PageHeader>
        <MonitorStatus standing={standing} monitor={monitor} />
      </div>
      {incidents.items.length > 0 && (
        <Section id="incidents" title="Open incidents" actions={allIncidents}>
          <IncidentList incidents={incidents.items} ofOneMonitor />
        </Section>
      )}
      {monitor.suite && <Steps monitorId={monitorId} digest={monitor.suite} query={searchParams} />}
      <MonitorHistory
        monitor={monitor}
        query={{ range: usualRange(monitor.everySeconds), ...(await searchParams) }}
        call={call}
      />
      <MonitorRecords monitorId={monitorId} name={name} hasRun={standing.last !== null} />
      <KeepFresh seconds={standing.state === "waiting" && !standing.last ? 2 : 15} />
    </Page>
  );
}
