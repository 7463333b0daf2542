import type { Channel } from "@/lib/alerts/channels";
import { Notice } from "../ui/notice";
import { Ticked } from "../ui/ticked";

/** Someone who has set up a monitor believes that they will be told, so say it when they will not. */
export function Unheard({ channels }: { channels: Channel[] }) {
  if (channels.some(({ obstacle }) => obstacle === null)) return null;
  return (
    <Notice status="warning">
      <strong className="font-semibold">Alerts reach nobody yet.</strong> <Ticked>{channels[0]?.obstacle ?? ""}</Ticked>{" "}
      <a href="/dashboard/channels" className="link">
        Set up a channel
      </a>
    </Notice>
  );
}
