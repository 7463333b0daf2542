import type { EventType, Incident, IncidentEvent } from "@/lib/alerts/incidents";
import { formatMoment } from "@/lib/format";
import { Card } from "../ui/card";
import { StatusMark } from "../ui/status-mark";
import { Ticked } from "../ui/ticked";
import { markOf, stateOf } from "./incident-list";

const TITLES: Partial<Record<EventType, string>> = { opened: "Opened", updated: "Changed again" };

export function IncidentEvents({ incident, events }: { incident: Incident; events: IncidentEvent[] }) {
  return (
    <Card flush>
      <ol className="divide-y">
        {events.map(({ id, type, at, lines, receiptId }) => (
          <li key={id} className="flex gap-3 px-4 py-3.5 text-sm/6 sm:px-5">
            <StatusMark status={type === "closed" ? markOf(incident) : "fail"} label="" className="mt-1" />
            <div className="min-w-0 flex-1">
              <p className="flex flex-wrap gap-x-3">
                <span className="font-semibold">{TITLES[type] ?? stateOf(incident)}</span>
                <time dateTime={at} className="flex-1 whitespace-nowrap text-muted">
                  {formatMoment(at)}
                </time>
                {receiptId && (
                  <a href={`/r/${receiptId}`} className="link">
                    Receipt
                  </a>
                )}
              </p>
              {[...new Set(lines)].map((line) => (
                <p key={line}>
                  <Ticked>{line}</Ticked>
                </p>
              ))}
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
