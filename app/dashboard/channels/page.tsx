import type { Metadata } from "next";
import { AddChannel } from "@/components/alerts/add-channel";
import { ChannelList } from "@/components/alerts/channel-list";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeader, Section } from "@/components/ui/page";
import { call } from "@/server/runtime/call";

export const metadata: Metadata = { title: "Channels" };

export default async function ChannelsPage() {
  const { items } = await call("listChannels", {});
  const channels = await Promise.all(
    items.map(async (channel) => {
      const log = await call("listDeliveries", { channelId: channel.id, limit: 10 });
      return { ...channel, latest: log.items.find(({ attempts }) => attempts > 0) };
    }),
  );
  return (
    <Page>
      <PageHeader title="Channels">
        Where alerts go. A monitor tells every channel, unless it names the ones that it wants.
      </PageHeader>
      <div className="space-y-4">
        {items.every(({ obstacle }) => obstacle) && (
          <Notice status="warning" title="Nobody will hear of an incident">
            No channel can receive alerts yet. Add one below.
          </Notice>
        )}
        {channels.length > 0 && <ChannelList channels={channels} />}
      </div>
      <Section id="add" title="Add a channel">
        <AddChannel />
      </Section>
    </Page>
  );
}
