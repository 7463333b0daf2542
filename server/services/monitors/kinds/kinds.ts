import { gradeMonitorKind } from "./grade";
import type { MonitorKind } from "./kind";
import { outcomeMonitorKind } from "./outcome";
import { requestKind } from "./request";
import { suiteMonitorKind } from "./suite";

/** Every kind of monitor. One that is listed here can be defined, scheduled, charted and alerted on. */
export const MONITOR_KINDS = [requestKind, gradeMonitorKind, outcomeMonitorKind, suiteMonitorKind] as const;

export function monitorKind(name: string): MonitorKind {
  const kind = MONITOR_KINDS.find((each) => each.name === name);
  if (!kind) throw new Error(`This version of Assay has no kind of monitor named ${name}.`);
  return kind;
}
