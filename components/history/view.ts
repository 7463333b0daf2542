import { RANGE_IDS, type RangeId } from "@/lib/history/ranges";
import { isCursor } from "@/lib/history/schemas";
import { RUN_STATUSES, type RunStatus } from "@/lib/monitors/reading";

export type Query = Record<string, string | string[] | undefined>;

/** What the address says to show. `runs` and `changes` are cursors. */
export interface View {
  range: RangeId;
  status?: RunStatus;
  runs?: string;
  changes?: string;
}

const cursorIn = (value: Query[string]) => (typeof value === "string" && isCursor(value) ? value : undefined);

export const viewOf = ({ range, status, runs, changes }: Query): View => ({
  range: RANGE_IDS.find((id) => id === range) ?? "24h",
  status: RUN_STATUSES.find((id) => id === status),
  runs: cursorIn(runs),
  changes: cursorIn(changes),
});

export const hrefOf = (view: View, section: string): string =>
  `?${new URLSearchParams(Object.entries(view).filter(([, value]) => value))}#${section}`;
