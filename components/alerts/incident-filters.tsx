import { RULE_IDS, RULE_TITLES, type RuleId } from "@/lib/alerts/rules";
import { ButtonLink } from "../ui/button";

export interface IncidentFilter {
  status?: "open" | "closed";
  rule?: RuleId;
  monitorId?: string;
  cursor?: string;
}

export function incidentsPath(filter: IncidentFilter): string {
  const query = new URLSearchParams(Object.entries(filter).filter(([, value]) => value));
  return `/dashboard/incidents${query.size > 0 ? `?${query}` : ""}`;
}

export function IncidentFilters({ filter }: { filter: IncidentFilter }) {
  const choice = (title: string, change: IncidentFilter, chosen: boolean) => (
    <ButtonLink
      key={title}
      size="sm"
      variant={chosen ? "primary" : "quiet"}
      aria-current={chosen || undefined}
      href={incidentsPath({ ...filter, ...change, cursor: undefined })}
    >
      {title}
    </ButtonLink>
  );
  return (
    <nav aria-label="Filters" className="flex flex-wrap justify-between gap-x-6 gap-y-2">
      <div className="flex flex-wrap gap-1">
        {choice("All", { status: undefined }, !filter.status)}
        {choice("Open", { status: "open" }, filter.status === "open")}
        {choice("Closed", { status: "closed" }, filter.status === "closed")}
        {filter.monitorId && choice("Show every monitor's", { monitorId: undefined }, false)}
      </div>
      <div className="flex flex-wrap gap-1">
        {choice("Any rule", { rule: undefined }, !filter.rule)}
        {RULE_IDS.map((rule) => choice(RULE_TITLES[rule], { rule }, filter.rule === rule))}
      </div>
    </nav>
  );
}
