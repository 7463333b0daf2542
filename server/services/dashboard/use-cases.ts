import { getDashboard } from "./get-dashboard";
import { getMonitorStanding } from "./get-standing";

export const DASHBOARD_USE_CASES = [getDashboard, getMonitorStanding] as const;
