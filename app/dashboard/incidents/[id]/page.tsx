import type { Metadata } from "next";
import { AcceptIncident } from "@/components/alerts/accept-incident";
import { DeliveryLog } from "@/components/alerts/delivery-log";
import { IncidentEvents } from "@/components/alerts/incident-events";
import { stateOf } from "@/components/alerts/incident-list";
import { KeepFresh } from "@/components/monitors/keep-fresh";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { isAcceptable } from "@/lib/alerts/incidents";
import { RULE_TITLES, type RuleId } from "@/lib/alerts/rules";
import { lasted } from "@/lib/history/format";
import { call } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Incident" };

const ENDINGS: Record<RuleId, string> = {
  failing: "It closes after two good runs in a row.",
  regression: "It closes when two runs in a row win the grade back. Accept it to make the lower grade the baseline.",
  breaking: "It closes when the change is undone. Accept it if the change is meant to stay.",
  drift: "It closes when every field is back as it was. Accept it if the change is meant to stay.",
  latency: "It closes when the p95 is within its limit for two runs in a row.",
  certificate: "It closes when two runs in a row see a renewed certificate, or when you accept it.",
  unchecked: "It closes with the first run that has a verdict.",
};

export default async function IncidentPage({ params }: { params: Promise<{ id: string }> }) {
  const { events, deliveries, ...incident } = await call("getIncident", { incidentId: (await params).id });
  const { id, rule, monitorId, monitorName, openedAt, closedAt } = incident;
  const actions = (
    <div className="flex flex-wrap items-start gap-2">
      {monitorId && <ButtonLink href={`/dashboard/monitors/${monitorId}`}>Open the monitor</ButtonLink>}
      {!closedAt && isAcceptable(rule) && <AcceptIncident incidentId={id} />}
    </div>
  );
  return (
    <Page>
      <KeepFresh seconds={15} />
      <PageHeader eyebrow="Incident" title={`${RULE_TITLES[rule]}: ${monitorName}`} actions={actions}>
        <strong className={closedAt ? "text-ink" : "text-bad"}>{stateOf(incident)}.</strong>{" "}
        {closedAt ? `It was open for ${lasted(openedAt, closedAt)}.` : ENDINGS[rule]}
      </PageHeader>
      <Section id="events" title="What happened">
        <IncidentEvents incident={incident} events={events} />
      </Section>
      <Section id="deliveries" title="Who was told">
        <Card flush>
          {deliveries.length > 0 ? (
            <DeliveryLog deliveries={deliveries} of="incident" />
          ) : (
            <EmptyState
              title="No deliveries"
              action={<ButtonLink href="/dashboard/channels">See the channels</ButtonLink>}
            >
              The monitor had no channel to tell, or the log's 30 days have passed.
            </EmptyState>
          )}
        </Card>
      </Section>
    </Page>
  );
}
