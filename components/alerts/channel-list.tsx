import { CHANNEL_TITLES, type Channel, type Delivery } from "@/lib/alerts/channels";
import { Card } from "../ui/card";
import { StatusMark } from "../ui/status-mark";
import { ChannelActions } from "./channel-actions";

/** `latest` is the last delivery that was tried, so that a channel that has stopped working shows it here. */
export function ChannelList({ channels }: { channels: (Channel & { latest?: Delivery })[] }) {
  return (
    <Card flush>
      <ul aria-label="Channels" className="divide-y">
        {channels.map(({ latest, ...channel }) => {
          const fault = latest && latest.status !== "sent" && `The last message did not get through: ${latest.result}`;
          const trouble = channel.obstacle ?? fault;
          return (
            <li key={channel.id} className="flex gap-3 px-4 py-3.5 text-sm/6 sm:px-5">
              <StatusMark status={trouble ? "warning" : "pass"} label={trouble ? "" : "Ready"} className="mt-1" />
              <div className="min-w-0 flex-1">
                <ChannelActions channel={channel}>
                  <p>
                    <span className="mr-1 font-medium">{channel.name}</span>{" "}
                    <span className="tag">{CHANNEL_TITLES[channel.type]}</span>
                  </p>
                  <p className="text-muted">
                    {channel.destination} ·{" "}
                    <a href={`/dashboard/channels/${channel.id}`} className="link">
                      Delivery log<span className="sr-only"> of {channel.name}</span>
                    </a>
                  </p>
                  {trouble && <p>{trouble}</p>}
                </ChannelActions>
              </div>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
