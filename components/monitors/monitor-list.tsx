import { formatCount, formatNumber } from "@/lib/format";
import { DASHBOARD_PAGE_SIZE, type Dashboard, type DashboardFilter, dashboardPath } from "@/lib/monitors/dashboard";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { EmptyState } from "../ui/empty-state";
import { Filters } from "./filters";
import { MonitorTable } from "./monitor-table";
import { SummaryCards } from "./summary-cards";

interface MonitorListProps {
  dashboard: Dashboard;
  filter: DashboardFilter;
}

function Pager({ dashboard: { page, matching, rows }, filter }: MonitorListProps) {
  const before = (page - 1) * DASHBOARD_PAGE_SIZE;
  const through = before + rows.length;
  const turns = [
    { title: "Previous", page: page - 1, exists: page > 1 },
    { title: "Next", page: page + 1, exists: through < matching },
  ].filter(({ exists }) => exists);
  if (turns.length === 0) return null;
  return (
    <nav aria-label="Pages" className="flex items-center gap-2 px-4 py-2.5 text-sm sm:px-5">
      <p className="mr-auto text-muted">
        {formatNumber(before + 1)}–{formatNumber(through)} of {formatNumber(matching)}
      </p>
      {turns.map((turn) => (
        <ButtonLink key={turn.title} size="sm" href={dashboardPath({ ...filter, page: turn.page })}>
          {turn.title}
        </ButtonLink>
      ))}
    </nav>
  );
}

export function MonitorList({ dashboard, filter }: MonitorListProps) {
  const { counts, tags, kinds, rows, matching } = dashboard;
  return (
    <div className="space-y-4">
      <SummaryCards counts={counts} filter={filter} />
      <Filters filter={filter} tags={tags} kinds={kinds} />
      <p role="status" className="sr-only">
        Showing {formatCount(matching, "monitor")}
      </p>
      <Card flush>
        {rows.length > 0 ? (
          <MonitorTable rows={rows} />
        ) : (
          <EmptyState
            title="No monitor matches"
            action={<ButtonLink href="/dashboard">Show all monitors</ButtonLink>}
          />
        )}
        <Pager dashboard={dashboard} filter={filter} />
      </Card>
    </div>
  );
}
