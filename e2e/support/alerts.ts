import { onTestFinished } from "vitest";
import { evaluateAlerts } from "@/server/services/alerts/evaluate";
import { tendAlerts } from "@/server/services/alerts/tend";
import { testInstance } from "./runtime";

export async function untilTestEnds<Server extends { close(): Promise<void> }>(starting: Promise<Server>) {
  const server = await starting;
  onTestFinished(server.close);
  return server;
}

/** A workspace on a simulated clock, whose monitors are fed readings in place of runs. */
export async function alertingWorkspace(variables: Record<string, string> = {}) {
  let time = Date.now();
  const instance = await testInstance(variables, () => new Date(time));
  const { runtime } = instance;
  const workspace = await instance.workspace({ plan: "pro" });
  const { workspaceId } = workspace;
  const states = new Map<string, string>();
  const pass = (seconds: number) => {
    time += seconds * 1000;
  };

  const addMonitors = (names: string[], alerts = {}) =>
    runtime.db
      .insertInto("monitors")
      .values(
        names.map((name) => ({
          workspace_id: workspaceId,
          name,
          kind: "request",
          input: '{"url":"https://api.example.com"}',
          every_seconds: 30,
          host: "api.example.com",
          alerts: JSON.stringify(alerts),
        })),
      )
      .returning(["id", "name", "alerts"])
      .execute();

  const runsOf = (monitors, reading) =>
    monitors.map((monitor) => ({
      monitor: { ...monitor, workspaceId, kind: "request", target: "https://api.example.com", everySeconds: 30 },
      at: runtime.now(),
      receiptId: "ab".repeat(16),
      reading,
      alertState: states.get(monitor.id) ?? null,
    }));

  /** Each reading is one batch, in which every one of the monitors has it. */
  async function feed(monitors, ...readings) {
    for (const reading of readings) {
      pass(30);
      const after = await runtime.db
        .transaction()
        .execute((transaction) => evaluateAlerts(transaction, runtime, runsOf(monitors, reading)));
      for (const [id, state] of after) states.set(id, state);
    }
  }

  /** What the worker does each minute. */
  async function tend() {
    await tendAlerts(runtime);
    await runtime.background.settled();
  }

  const incidents = async (filter = {}) => (await workspace.call("listIncidents", filter)).items;
  const log = async ({ id }) => (await workspace.call("listDeliveries", { channelId: id })).items;
  return { ...workspace, instance, runtime, pass, addMonitors, runsOf, feed, tend, incidents, log };
}
