import { CLOSE_REASONS, type Incident } from "@/lib/alerts/incidents";
import { RULE_TITLES } from "@/lib/alerts/rules";
import { lasted } from "@/lib/history/format";
import { Age } from "../ui/age";
import { Card } from "../ui/card";
import { type Status, StatusMark } from "../ui/status-mark";
import { Ticked } from "../ui/ticked";

export const markOf = ({ closedReason }: Incident): Status =>
  closedReason === null ? "fail" : closedReason === "recovered" ? "pass" : "skipped";

export const stateOf = ({ closedReason }: Incident): string => (closedReason ? CLOSE_REASONS[closedReason] : "Open");

/** `ofOneMonitor` leaves out the monitor's name, for its own page. */
export function IncidentList({ incidents, ofOneMonitor }: { incidents: Incident[]; ofOneMonitor?: boolean }) {
  if (incidents.length === 0) return <Card className="text-sm text-muted">No incidents.</Card>;
  return (
    <Card flush>
      <ul className="divide-y">
        {incidents.map((incident) => (
          <li key={incident.id} className="relative flex gap-3 px-4 py-3 text-sm/6 hover:bg-sunken/60 sm:px-5">
            <StatusMark status={markOf(incident)} label="" className="mt-1" />
            <div className="min-w-0 flex-1 justify-between gap-6 sm:flex">
              <div className="min-w-0">
                <a href={`/dashboard/incidents/${incident.id}`} className="font-medium after:absolute after:inset-0">
                  {RULE_TITLES[incident.rule]}
                  {!ofOneMonitor && `: ${incident.monitorName}`}
                </a>
                <p className="line-clamp-2 text-muted">
                  <Ticked>{incident.summary}</Ticked>
                </p>
              </div>
              <div className="flex shrink-0 flex-wrap gap-x-3 sm:block sm:text-right">
                <p className={incident.closedAt ? undefined : "font-medium text-bad"}>
                  {stateOf(incident)}
                  {incident.closedAt && `, after ${lasted(incident.openedAt, incident.closedAt)}`}
                </p>
                <p className="text-muted">
                  Opened <Age of={incident.openedAt} />
                </p>
              </div>
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}
