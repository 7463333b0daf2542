import type { Metadata } from "next";
import { z } from "zod";
import { IncidentFilters, incidentsPath } from "@/components/alerts/incident-filters";
import { IncidentList } from "@/components/alerts/incident-list";
import { KeepFresh } from "@/components/monitors/keep-fresh";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader } from "@/components/ui/page";
import { RULE_IDS } from "@/lib/alerts/rules";
import { call } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Incidents" };

/** A filter that makes no sense is left out. */
const filterSchema = z.object({
  status: z.enum(["open", "closed"]).optional().catch(undefined),
  rule: z.enum(RULE_IDS).optional().catch(undefined),
  monitorId: z.guid().optional().catch(undefined),
  cursor: z
    .templateLiteral([z.string().regex(/^\d{1,14}$/), "_", z.guid()])
    .optional()
    .catch(undefined),
});

export default async function IncidentsPage({ searchParams }: { searchParams: Promise<unknown> }) {
  const filter = filterSchema.parse(await searchParams);
  const { items, nextCursor } = await call("listIncidents", filter);
  const isFiltered = Object.values(filter).some(Boolean);
  return (
    <Page>
      <KeepFresh seconds={15} />
      <PageHeader title="Incidents">Each time a monitored API got worse, with the receipts that show it.</PageHeader>
      <div className="space-y-4">
        {(isFiltered || items.length > 0) && <IncidentFilters filter={filter} />}
        {items.length > 0 ? (
          <IncidentList incidents={items} />
        ) : (
          <Card flush>
            {isFiltered ? (
              <EmptyState
                title="No incidents match"
                action={<ButtonLink href={incidentsPath({})}>Show all</ButtonLink>}
              />
            ) : (
              <EmptyState
                title="No incidents"
                action={<ButtonLink href="/dashboard/channels">Choose who is told</ButtonLink>}
              >
                One opens when a monitored API fails, its grade falls, or its contract or replies change.
              </EmptyState>
            )}
          </Card>
        )}
        {nextCursor && <ButtonLink href={incidentsPath({ ...filter, cursor: nextCursor })}>Older incidents</ButtonLink>}
      </div>
    </Page>
  );
}
