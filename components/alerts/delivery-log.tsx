import type { Delivery, DeliveryStatus } from "@/lib/alerts/channels";
import { formatCount, formatMoment } from "@/lib/format";
import { Age } from "../ui/age";
import { type Status, StatusMark } from "../ui/status-mark";
import { Table } from "../ui/table";

const LOOKS: Record<DeliveryStatus, { mark: Status; word: string }> = {
  sent: { mark: "pass", word: "Sent" },
  pending: { mark: "waiting", word: "Waiting" },
  failed: { mark: "fail", word: "Failed" },
  skipped: { mark: "skipped", word: "Not sent" },
};

export function DeliveryOutcome({ delivery: { status, result, attempts, nextAttemptAt } }: { delivery: Delivery }) {
  const notes = [
    result,
    attempts > 1 && formatCount(attempts, "attempt"),
    attempts > 0 && nextAttemptAt && `next at ${formatMoment(nextAttemptAt)}`,
  ];
  return (
    <span className="flex gap-2 text-sm">
      <StatusMark status={LOOKS[status].mark} label="" className="mt-0.5" />
      <span className="min-w-0">
        {LOOKS[status].word} <span className="block text-muted">{notes.filter(Boolean).join(" · ")}</span>
      </span>
    </span>
  );
}

/** A channel's log names each message's incident, and an incident's names each channel. */
export function DeliveryLog({ deliveries, of }: { deliveries: Delivery[]; of: "channel" | "incident" }) {
  const columns = [
    { title: "Message", className: "w-1/2 sm:w-2/5" },
    { title: "Outcome" },
    { title: "Written", className: "w-36 max-sm:hidden" },
  ];
  return (
    <Table label="Deliveries" columns={columns}>
      {deliveries.map((delivery) => (
        <tr key={delivery.id}>
          <td>
            {of === "incident" ? (
              <>
                <span className="capitalize">{delivery.event}</span>, to {delivery.channelName}
              </>
            ) : delivery.incidentId ? (
              <a href={`/dashboard/incidents/${delivery.incidentId}`} className="link">
                {delivery.title}
              </a>
            ) : (
              delivery.title
            )}
            <span className="block text-muted sm:hidden">
              <Age of={delivery.createdAt} />
            </span>
          </td>
          <td>
            <DeliveryOutcome delivery={delivery} />
          </td>
          <td className="text-muted max-sm:hidden">
            <Age of={delivery.createdAt} />
          </td>
        </tr>
      ))}
    </Table>
  );
}
