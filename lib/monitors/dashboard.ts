import type { Letter } from "../grade/rubric";
import type { PlanId } from "../plans";
import { RUN_STATUSES } from "./reading";

/** `waiting` has no run recent enough to go by: it is new, just resumed, or no worker has been running. */
export const MONITOR_STATES = [...RUN_STATUSES, "waiting", "maintenance", "paused", "over-budget"] as const;
export type MonitorState = (typeof MONITOR_STATES)[number];

/** The summary cards. All but `incident` divide the monitors among them. */
export const DASHBOARD_VIEWS = ["up", "down", "unknown", "paused", "incident"] as const;
export type DashboardView = (typeof DASHBOARD_VIEWS)[number];

export const DASHBOARD_SORTS = ["attention", "name", "latency", "score", "newest"] as const;
export type DashboardSort = (typeof DASHBOARD_SORTS)[number];

export const DASHBOARD_PAGE_SIZE = 25;

export interface DashboardFilter {
  view?: DashboardView;
  q?: string;
  tag?: string;
  kind?: string;
  sort?: DashboardSort;
  page?: number;
}

export interface MonitorRow {
  id: string;
  name: string;
  kind: string;
  target: string;
  everySeconds: number;
  tags: string[];
  state: MonitorState;
  openIncidents: number;
  /** A letter for each of the last runs, oldest first: up, down or inconclusive. */
  recent: string;
  last: {
    at: string;
    summary: string;
    ms: number | null;
    grade: Letter | null;
    score: number | null;
    receiptId: string | null;
  } | null;
}

export interface Dashboard {
  plan: PlanId;
  /** Of the whole workspace, whatever the filter. */
  counts: Record<DashboardView | "all", number>;
  pausedByPlan: number;
  tags: string[];
  kinds: string[];
  matching: number;
  /** The one asked for, or the last if there are fewer. */
  page: number;
  rows: MonitorRow[];
}

export const monitorPath = (id: string): string => `/dashboard/monitors/${id}`;

export function newMonitorPath(
  start: Partial<Record<"url" | "grade" | "suite" | "target" | "environment", string>> = {},
): string {
  const query = new URLSearchParams(Object.entries(start).filter(([, value]) => value !== undefined)).toString();
  return `/dashboard/monitors/new${query && `?${query}`}`;
}

export function dashboardPath({ page, ...filter }: DashboardFilter = {}): string {
  const given = Object.entries({ ...filter, page: page === 1 ? undefined : page?.toString() });
  const query = new URLSearchParams(given.filter((pair): pair is [string, string] => Boolean(pair[1]))).toString();
  return `/dashboard${query && `?${query}`}`;
}

/** An address that was mistyped or has gone out of date still shows the list. */
export function filterFrom(query: Record<string, string | string[] | undefined>): DashboardFilter {
  const text = (name: string) => [query[name]].flat()[0]?.replaceAll("\0", "").trim().slice(0, 200) || undefined;
  return {
    view: DASHBOARD_VIEWS.find((view) => view === text("view")),
    q: text("q"),
    tag: text("tag"),
    kind: text("kind"),
    sort: DASHBOARD_SORTS.find((sort) => sort === text("sort")),
    page: /^[1-9]\d{0,5}$/.test(text("page") ?? "") ? Number(text("page")) : undefined,
  };
}
