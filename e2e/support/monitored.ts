import { onTestFinished } from "vitest";
import { startWatchedApi } from "../fixtures/watched-api";
import { testInstance } from "./runtime";

/** An instance on a clock that a test can move, a Pro workspace, and an API for its monitors. */
export async function monitored(variables: Record<string, string> = {}) {
  const clock = { aheadMs: 0 };
  const instance = await testInstance(variables, () => new Date(Date.now() + clock.aheadMs));
  const owner = await instance.workspace({ plan: "pro" });
  const api = await startWatchedApi();
  onTestFinished(api.close);
  const { db } = instance.runtime;
  let count = 0;
  return {
    ...instance,
    clock,
    owner,
    api,
    db,
    add: async (path = "/orders", fields = {}): Promise<string> =>
      (await owner.call("createMonitor", { name: `m${count++}`, url: api.url + path, every: "1h", ...fields })).id,
    runsOf: (id: string) =>
      db.selectFrom("monitor_runs").selectAll().where("monitor_id", "=", id).orderBy("at").execute(),
    stateOf: (id: string) =>
      db.selectFrom("monitor_state").selectAll().where("monitor_id", "=", id).executeTakeFirstOrThrow(),
  };
}
