import { formatDuration, formatRetention } from "@/lib/history/format";
import { MAX_POINTS, RANGE_IDS, RANGES } from "@/lib/history/ranges";
import type { Change, History, Run } from "@/lib/history/schemas";
import { RUN_STATUSES } from "@/lib/monitors/reading";
import type { call as callUseCase } from "@/server/runtime/call";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";
import { Section } from "../ui/page";
import { Choices, Pager } from "./choices";
import { HistoryCharts } from "./history-charts";
import { RUN_LOOKS, RunTable } from "./run-table";
import { Timeline } from "./timeline";
import { Totals } from "./totals";
import { hrefOf, type Query, type View, viewOf } from "./view";

const PAGE = 10;

type Paged<Item> = { items: Item[]; nextCursor: string | null };

const wholeHistory = (view: View, section: string) =>
  view.range !== "all" && <ButtonLink href={hrefOf({ range: "all" }, section)}>Look through all history</ButtonLink>;

function Charts({ history, view, waiting }: { history: History; view: View; waiting: string }) {
  const { retentionDays, bucketSeconds, points } = history;
  const ranges = RANGE_IDS.filter((id) => id === "all" || id === view.range || RANGES[id].days < retentionDays).map(
    (id) => ({
      title: id === "all" ? formatRetention(retentionDays) : RANGES[id].title,
      href: hrefOf({ range: id }, "history"),
      current: id === view.range,
    }),
  );
  const reading = bucketSeconds
    ? `A point covers ${formatDuration(bucketSeconds * 1000)} and opens its worst run.`
    : "A point is one run, and opens it.";
  return (
    <Section
      id="history"
      title="History"
      note={`${points.length > 0 ? `${reading} Times are UTC. ` : ""}Your plan keeps ${formatRetention(retentionDays)} of history.`}
      actions={<Choices label="Range" choices={ranges} />}
    >
      {points.length > 0 ? (
        <>
          <Totals total={history.total} />
          <HistoryCharts history={history} />
        </>
      ) : (
        <Card flush>
          <EmptyState title="No runs in this time" action={history.from < history.to && wholeHistory(view, "history")}>
            {waiting}
          </EmptyState>
        </Card>
      )}
    </Section>
  );
}

function Changes({ changes, view }: { changes: Paged<Change>; view: View }) {
  return (
    <Section id="changes" title="What changed" note="Each run that differs from the one before it.">
      <Card flush>
        {changes.items.length > 0 ? (
          <Timeline changes={changes.items} />
        ) : (
          <EmptyState title="Nothing changed in this time" action={wholeHistory(view, "changes")}>
            Outages, checks won and lost, contract changes and replies that change shape are listed here.
          </EmptyState>
        )}
      </Card>
      <Pager
        what="changes"
        newest={view.changes && hrefOf({ ...view, changes: undefined }, "changes")}
        older={changes.nextCursor && hrefOf({ ...view, changes: changes.nextCursor }, "changes")}
      />
    </Section>
  );
}

function Runs({ monitorId, runs, view }: { monitorId: string; runs: Paged<Run>; view: View }) {
  const showing = (status: View["status"]) => hrefOf({ ...view, status, runs: undefined }, "runs");
  const filters = [undefined, ...RUN_STATUSES].map((status) => ({
    title: status ? RUN_LOOKS[status].title : "All",
    href: showing(status),
    current: status === view.status,
  }));
  const filter = `range=${view.range}${view.status ? `&status=${view.status}` : ""}`;
  return (
    <Section
      id="runs"
      title="Runs"
      note="Each opens its signed receipt."
      actions={<Choices label="Result" choices={filters} />}
    >
      <Card flush>
        {runs.items.length > 0 ? (
          <RunTable runs={runs.items} />
        ) : (
          <EmptyState
            title="No such runs in this time"
            action={<ButtonLink href={showing(undefined)}>Show all runs</ButtonLink>}
          />
        )}
      </Card>
      <div className="flex flex-wrap justify-between gap-2">
        <div className="flex gap-2">
          {["csv", "json"].map((format) => (
            <ButtonLink
              key={format}
              size="sm"
              download
              href={`/api/export/monitors/${monitorId}/runs.${format}?${filter}`}
            >
              Export {format.toUpperCase()}
            </ButtonLink>
          ))}
        </div>
        <Pager
          what="runs"
          newest={view.runs && showing(view.status)}
          older={runs.nextCursor && hrefOf({ ...view, runs: runs.nextCursor }, "runs")}
        />
      </div>
    </Section>
  );
}

interface MonitorHistoryProps {
  monitor: { id: string; paused: boolean; inMaintenance: boolean };
  /** The page's search parameters. */
  query: Query;
  /** The page's own `call`, since a component may not import the server. */
  call: typeof callUseCase;
}

function waitingFor({ paused, inMaintenance }: MonitorHistoryProps["monitor"]): string {
  if (paused) return "Charts appear once the monitor is resumed.";
  return inMaintenance
    ? "Charts appear with the first run after this maintenance window."
    : "Charts appear with the next run, or when you press Run now.";
}

/** Three sections of a monitor's page: charts, what changed, and runs. */
export async function MonitorHistory({ monitor, query, call }: MonitorHistoryProps) {
  const monitorId = monitor.id;
  const view = viewOf(query);
  const { range, status } = view;
  const [history, changes, runs] = await Promise.all([
    call("getHistory", { monitorId, range, points: MAX_POINTS }),
    call("listChanges", { monitorId, range, limit: PAGE, cursor: view.changes }),
    call("listRuns", { monitorId, range, status, limit: PAGE, cursor: view.runs }),
  ]);
  return (
    <>
      <Charts history={history} view={view} waiting={waitingFor(monitor)} />
      {history.points.length > 0 && (
        <>
          <Changes changes={changes} view={view} />
          <Runs monitorId={monitorId} runs={runs} view={view} />
        </>
      )}
    </>
  );
}
