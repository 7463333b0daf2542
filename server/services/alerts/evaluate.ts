import { randomUUID } from "node:crypto";
import type { Database } from "@/db/client";
import type { CloseReason } from "@/lib/alerts/incidents";
import { type AlertRules, RULE_IDS, type RuleId, settingsOf } from "@/lib/alerts/rules";
import type { Runtime } from "../../runtime/runtime";
import type { RecordedRun } from "../monitor-runs/recorded-run";
import { closing, openIncidents } from "./close";
import { type AlertState, afterClosing, isOpen, step } from "./machine";
import { tidyLine } from "./message";
import { type Happening, type IncidentRow, recordHappenings } from "./record";

const stateOf = ({ alertState }: RecordedRun): AlertState => JSON.parse(alertState ?? "{}");
const rulesOf = ({ monitor }: RecordedRun): AlertRules => JSON.parse(monitor.alerts);
const stepRun = (state: AlertState, run: RecordedRun) =>
  step(state, settingsOf(rulesOf(run), run.monitor.everySeconds), run.reading, run.at);

async function lastCloseReason(transaction: Database, monitorId: string, rule: RuleId): Promise<CloseReason> {
  const last = await transaction
    .selectFrom("incidents")
    .select("closed_reason")
    .where("monitor_id", "=", monitorId)
    .where("rule", "=", rule)
    .orderBy("opened_at", "desc")
    .limit(1)
    .executeTakeFirst();
  return last?.closed_reason ?? "edited";
}

/** The table says what is open, and the state only remembers: incidents also close between runs. */
async function reconciled(
  transaction: Database,
  run: RecordedRun,
  open: Map<string, IncidentRow>,
  closed: Happening[],
) {
  let state = stateOf(run);
  for (const rule of RULE_IDS) {
    if (open.has(`${run.monitor.id} ${rule}`)) state[rule] = { open: 0, ...state[rule] };
    else if (isOpen(state, rule)) {
      const justNow = closed.find(({ incident }) => incident.monitor_id === run.monitor.id && incident.rule === rule);
      const reason = justNow?.incident.closed_reason ?? (await lastCloseReason(transaction, run.monitor.id, rule));
      state = afterClosing(state, rule, reason);
    }
  }
  return state;
}

/** Takes these runs again, this time against the stored incidents, and writes what comes of them. */
async function applyRuns(transaction: Database, runtime: Runtime, runs: RecordedRun[]) {
  const ids = [...new Set(runs.map(({ monitor }) => monitor.id))];
  const running = await transaction
    .selectFrom("monitors")
    .select(["id", "revision"])
    .where("id", "in", ids)
    .where("paused", "is", null)
    .forKeyShare()
    .execute();
  const revisions = new Map(running.map(({ id, revision }) => [id, revision]));

  const open = new Map<string, IncidentRow>();
  const closed: Happening[] = [];
  for (const { stranded, ...incident } of await openIncidents(transaction).where("monitor_id", "in", ids).execute()) {
    if (stranded) closed.push(closing(incident, stranded, runtime.now()));
    else open.set(`${incident.monitor_id} ${incident.rule}`, incident);
  }

  const happenings = [...closed];
  const states = new Map<string, AlertState>();
  for (const run of runs) {
    const { monitor, at, receiptId } = run;
    const revision = revisions.get(monitor.id);
    // Paused since its run began.
    if (revision === undefined) {
      states.set(monitor.id, stateOf(run));
      continue;
    }
    const before = states.get(monitor.id) ?? (await reconciled(transaction, run, open, closed));
    const { state, transitions } = stepRun(before, run);
    states.set(monitor.id, state);
    for (const { rule, type, lines, reason } of transitions) {
      const key = `${monitor.id} ${rule}`;
      const incident = open.get(key) ?? {
        id: randomUUID(),
        workspace_id: monitor.workspaceId,
        monitor_id: monitor.id,
        monitor_name: monitor.name,
        revision,
        rule,
        summary: tidyLine(lines[0] ?? ""),
        opened_at: at,
        closed_at: null,
        closed_reason: null,
      };
      if (reason) open.delete(key);
      else open.set(key, incident);
      const happening = reason ? closing(incident, reason, at) : { incident, type, at, lines: [] };
      happenings.push({
        ...happening,
        lines: [...happening.lines, ...lines],
        receiptId,
        channels: rulesOf(run).channels,
      });
    }
  }
  await recordHappenings(transaction, runtime, happenings);
  return states;
}

/**
 * Opens, updates and closes incidents for a batch of runs, inside its transaction, and gives each monitor's next state.
 * It makes no query unless a run changes an incident or is bad during one.
 */
export async function evaluateAlerts(
  transaction: Database,
  runtime: Runtime,
  runs: RecordedRun[],
): Promise<Map<string, string>> {
  const states = new Map<string, AlertState>();
  const eventful = new Set<string>();
  for (const run of runs) {
    const { state, transitions, withheld } = stepRun(states.get(run.monitor.id) ?? stateOf(run), run);
    states.set(run.monitor.id, state);
    if (withheld || transitions.length > 0) eventful.add(run.monitor.id);
  }
  if (eventful.size > 0) {
    const again = runs.filter(({ monitor }) => eventful.has(monitor.id));
    for (const [id, state] of await applyRuns(transaction, runtime, again)) states.set(id, state);
  }
  return new Map([...states].map(([id, state]) => [id, JSON.stringify(state)]));
}
