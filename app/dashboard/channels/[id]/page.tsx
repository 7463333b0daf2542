import type { Metadata } from "next";
import { DeliveryLog } from "@/components/alerts/delivery-log";
import { KeepFresh } from "@/components/monitors/keep-fresh";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader } from "@/components/ui/page";
import { call } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Delivery log" };

type Props = { params: Promise<{ id: string }>; searchParams: Promise<{ cursor?: string | string[] }> };

export default async function DeliveryLogPage({ params, searchParams }: Props) {
  const [{ id }, query] = await Promise.all([params, searchParams]);
  const cursor = /^\d{1,18}$/.exec(String(query.cursor))?.[0];
  const [{ items, nextCursor }, channels] = await Promise.all([
    call("listDeliveries", { channelId: id, cursor }),
    call("listChannels", {}),
  ]);
  const back = (label: string) => <ButtonLink href="/dashboard/channels">{label}</ButtonLink>;
  return (
    <Page>
      <KeepFresh seconds={15} />
      <PageHeader
        eyebrow="Delivery log"
        title={channels.items.find((each) => each.id === id)?.name}
        actions={back("All channels")}
      >
        The last 30 days. A message that does not get through is tried again for three days.
      </PageHeader>
      <div className="space-y-4">
        <Card flush>
          {items.length > 0 ? (
            <DeliveryLog deliveries={items} of="channel" />
          ) : (
            <EmptyState title="Nothing sent yet" action={back("Send it a test")} />
          )}
        </Card>
        {nextCursor && <ButtonLink href={`?cursor=${nextCursor}`}>Older deliveries</ButtonLink>}
      </div>
    </Page>
  );
}
