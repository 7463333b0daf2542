import type { Generated } from "kysely";
import type { Summary } from "@/lib/history/summary";
import type { RunStatus } from "@/lib/monitors/reading";

export interface HistoryTables {
  /** An hour or a UTC day of a monitor's runs. A row is written once, when no further run can fall within it. */
  monitor_rollups: Omit<Summary, "start"> & { monitor_id: string; hours: 1 | 24; start: Date };
  /** The runs of rolled-up hours that found a change. `was` is the status before, where the run flipped it. */
  monitor_events: { monitor_id: string; at: Date; was: RunStatus | null };
  status_pages: {
    id: Generated<string>;
    workspace_id: string;
    slug: string;
    title: string;
    description: string;
    published: boolean;
  };
  /** `name` is the only name that visitors see. */
  status_page_monitors: { page_id: string; monitor_id: string; name: string; position: number };
}
