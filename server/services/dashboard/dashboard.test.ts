import { expect, it, onTestFinished } from "vitest";
import { testInstance } from "@/e2e/support/runtime";
import { serveSample } from "../../core/samples/serve";
import { setPlan } from "../accounts/set-plan";
import { runSlots } from "../monitor-runs/run-slots";

const HOUR = 3_600_000;

async function furnished() {
  const clock = { at: Date.UTC(2027, 0, 4, 12) };
  const instance = await testInstance({}, () => new Date(clock.at));
  const { call, workspaceId } = await instance.workspace({ plan: "pro" });
  const api = await serveSample("orchard.sample.test");
  onTestFinished(api.close);
  const add = async (name, path, more = {}) =>
    (await call("createMonitor", { name, url: `http://127.0.0.1:${api.port}${path}`, every: "1h", ...more })).id;
  const names = async (filter = {}) => (await call("getDashboard", filter)).rows.map(({ name }) => name);
  return { clock, instance, workspaceId, call, add, names };
}

it("counts, filters and orders monitors by how they stand", async () => {
  const { clock, instance, call, add, names } = await furnished();
  const up = await add("apples", "/v1/trees", { tags: ["fruit"] });
  const down = await add("Weeds", "/v1/100%25");
  await add("Fresh", "/v1/trees");
  await add("Asleep", "/v1/trees", { paused: true, tags: ["fruit", "old"] });
  await add("Mending", "/v1/trees", { maintenance: [{ days: ["mon"], from: "11:00", to: "13:00" }] });
  await call("createMonitor", { name: "Graded", grade: "orchard.sample.test", paused: true });
  await runSlots(instance.runtime, [up, down]);

  expect(await call("getDashboard")).toMatchObject({
    counts: { all: 6, up: 1, down: 1, unknown: 1, paused: 3, incident: 1 },
    tags: ["fruit", "old"],
    kinds: ["grade", "request"],
  });
  expect(await names()).toEqual(["Weeds", "apples", "Fresh", "Mending", "Asleep", "Graded"]);
  expect(await names({ view: "paused", tag: "fruit" })).toEqual(["Asleep"]);
  expect(await names({ kind: "grade" })).toEqual(["Graded"]);
  expect(await names({ q: "APP" })).toEqual(["apples"]);
  expect(await names({ q: "%" })).toEqual(["Weeds"]);
  expect(await names({ q: "url" })).toEqual([]);
  expect(await call("getMonitorStanding", { monitorId: down })).toMatchObject({
    state: "down",
    recent: "d",
    openIncidents: 1,
  });

  // With no worker running, an old run must not go on saying that all is well.
  clock.at += 3 * HOUR;
  expect((await call("getDashboard")).counts).toMatchObject({ up: 0, down: 0, unknown: 4, paused: 2 });

  const other = await instance.workspace();
  expect(await other.call("getDashboard")).toMatchObject({
    counts: { all: 0, incident: 0 },
    tags: [],
    rows: [],
    page: 1,
  });
  await expect(other.call("getMonitorStanding", { monitorId: up })).rejects.toMatchObject({ code: "not-found" });
});

it("pages without loss, and shows the last page for one past it", async () => {
  const { instance, workspaceId, call, names } = await furnished();
  const monitors = Array.from({ length: 30 }, (_, index) => ({
    name: `m${100 + index}`,
    grade: "orchard.sample.test",
    every: "1h",
  }));
  await call("applyMonitors", { monitors });
  expect([...(await names()), ...(await names({ page: 2 }))]).toEqual(monitors.map(({ name }) => name));
  expect(await call("getDashboard", { page: 9 })).toMatchObject({ page: 2, matching: 30, rows: { length: 5 } });

  await setPlan(instance.runtime, workspaceId, "free");
  expect(await call("getDashboard")).toMatchObject({ plan: "free", pausedByPlan: 27 });
});

it("names the place of each fault in a definition", async () => {
  const { call } = await furnished();
  const faults = (fields) =>
    call("createMonitor", { name: "A", url: "127.0.0.1:9", ...fields }).catch((problem) => problem.faults);
  for (const [fields, place, message] of [
    [{ timeoutSeconds: 99 }, "timeoutSeconds", "may be 25 at most"],
    [{ timeoutSeconds: "9" }, "timeoutSeconds", "must be a number"],
    [{ alerts: { drfit: false } }, "alerts", 'unknown key "drfit"; the nearest known one is "drift"'],
    [{ alerts: { latency: { p95: 1 } } }, "alerts.latency", "p95Ms is missing"],
    [{ alerts: { failing: 3 } }, "alerts.failing", "must be true or false, or an object"],
  ])
    expect(await faults(fields)).toEqual([{ place, message }]);
  expect(await faults({ credential: "gone" })).toMatchObject([{ place: "credential" }]);
  expect(await faults({ url: "orchard.sample.test" })).toMatchObject([{ place: "url" }]);
});

it("takes a monitor back as it was read", async () => {
  const { call } = await furnished();
  const view = await call("createMonitor", { name: "A", url: "127.0.0.1:9" });
  expect(await call("updateMonitor", { ...view, monitorId: view.id, tags: ["a"] })).toMatchObject({ tags: ["a"] });
  expect(await call("applyMonitors", { monitors: [{ ...view, tags: ["a"] }] })).toMatchObject({ unchanged: 1 });
  expect(await call("createMonitor", { ...view, name: "B" })).toMatchObject({ name: "B", url: view.url });
});
