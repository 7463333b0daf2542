import { getHistory } from "./get-history";
import { listChanges } from "./list-changes";
import { listRuns } from "./list-runs";
import { getPublicStatus } from "./status-pages/get-public-status";
import {
  createStatusPage,
  deleteStatusPage,
  listStatusChoices,
  listStatusPages,
  publishStatusPage,
  updateStatusPage,
} from "./status-pages/manage";

export const HISTORY_USE_CASES = [
  getHistory,
  listRuns,
  listChanges,
  listStatusPages,
  listStatusChoices,
  createStatusPage,
  updateStatusPage,
  publishStatusPage,
  deleteStatusPage,
  getPublicStatus,
] as const;
