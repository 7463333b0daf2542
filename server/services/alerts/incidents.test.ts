import { sql } from "kysely";
import { expect, test } from "vitest";
import { changed, down, graded, up } from "@/e2e/fixtures/readings";
import { startPagerDutyStandIn, startReceiver } from "@/e2e/fixtures/receivers";
import { alertingWorkspace, untilTestEnds } from "@/e2e/support/alerts";
import { evaluateAlerts } from "./evaluate";
import { resolveLeftOpen } from "./senders/pagerduty";
import { pruneAlerts } from "./tend";

async function paging(alerts = {}) {
  const space = await alertingWorkspace();
  const pagerDuty = await untilTestEnds(startPagerDutyStandIn());
  const { url, routingKey } = pagerDuty;
  const channel = await space.call("createChannel", { name: "On call", type: "pagerduty", url, routingKey });
  return { ...space, pagerDuty, channel, monitors: await space.addMonitors(["Orders"], alerts) };
}

test("an incident opens once, under one id, and closes on recovery", async () => {
  const { feed, tend, incidents, call, monitors, pagerDuty } = await paging();
  await feed(monitors, up(), down(), down(), down(), up(), down());
  await tend();
  const [incident, ...others] = await incidents();
  expect(others).toEqual([]);
  expect(incident).toMatchObject({ rule: "failing", status: "open", summary: "Answered 500, not 200." });
  expect([...pagerDuty.open]).toEqual([incident.id]);

  await feed(monitors, up(), up());
  await tend();
  expect(pagerDuty.pages).toHaveLength(1);
  expect(pagerDuty.open.size).toBe(0);
  expect(await call("getIncident", { incidentId: incident.id })).toMatchObject({
    closedReason: "recovered",
    events: [{ type: "opened", receiptId: "ab".repeat(16) }, { type: "closed" }],
  });
});

test("real runs open an incident, and an edited monitor starts afresh", async () => {
  const { call, pass, incidents } = await alertingWorkspace();
  const api = await untilTestEnds(startReceiver(() => ({ status: 500 })));
  const { id: monitorId } = await call("createMonitor", { name: "Real", url: `${api.url}/a?k=hush`, every: "30s" });
  async function run() {
    pass(30);
    await call("runMonitor", { monitorId });
    return incidents();
  }
  expect(await run()).toEqual([]);
  await call("updateMonitor", { monitorId, url: `${api.url}/b?k=hush` });
  expect(await run()).toEqual([]);
  const [{ id: incidentId }] = await run();
  const incident = JSON.stringify(await call("getIncident", { incidentId }));
  expect(incident).toContain("500");
  expect(incident).not.toContain("hush");
});

test("a quiet batch touches no database, and leaves two bytes of state", async () => {
  const { runtime, runsOf, monitors } = await paging();
  expect([...(await evaluateAlerts(undefined, runtime, runsOf(monitors, up()))).values()]).toEqual(["{}"]);
});

test("a run that is rolled back leaves no incident and no message", async () => {
  const { runtime, runsOf, monitors, incidents, log, channel } = await paging();
  const failed = runtime.db.transaction().execute(async (transaction) => {
    await evaluateAlerts(transaction, runtime, runsOf(monitors, changed("shape", "`id` is gone.")));
    throw new Error("Crashed");
  });
  await expect(failed).rejects.toThrow("Crashed");
  expect([await incidents(), await log(channel)]).toEqual([[], []]);
});

test.each([
  ["paused", sql`update monitors set paused = 'plan'`],
  ["edited", sql`update monitors set revision = 2`],
  ["rule-off", sql`update monitors set alerts = '{"failing":false}'`],
  ["deleted", sql`delete from monitors`],
])("nothing is stranded when the reason is %s", async (reason, change) => {
  const { runtime, feed, tend, incidents, monitors, pagerDuty } = await paging();
  await feed(monitors, down(), down());
  await tend();
  await change.execute(runtime.db);
  const jobs = await sql`select from graphile_worker.jobs where task_identifier = 'tendAlerts'`.execute(runtime.db);
  expect(jobs.rows).toHaveLength(1);
  await tend();
  expect(await incidents()).toMatchObject([{ closedReason: reason }]);
  expect([pagerDuty.pages.length, pagerDuty.open.size]).toEqual([1, 0]);
  await pruneAlerts(runtime);
  expect(await incidents()).toHaveLength(reason === "deleted" ? 0 : 1);
});

test("an API that is still down after a pause is reported again", async () => {
  const { runtime, feed, tend, incidents, monitors } = await paging();
  await feed(monitors, down(), down());
  await sql`update monitors set paused = 'owner'`.execute(runtime.db);
  await tend();
  await feed(monitors, down(), down());
  expect(await incidents({ status: "open" })).toEqual([]);
  await sql`update monitors set paused = null`.execute(runtime.db);
  await feed(monitors, down(), down());
  expect(await incidents()).toMatchObject([{ status: "open" }, { closedReason: "paused" }]);
});

test("a second change pages too, and accepting resolves both", async () => {
  const { feed, tend, incidents, call, monitors, pagerDuty } = await paging();
  await feed(monitors, changed("breaking", "GET /a is gone."), up(), changed("breaking", "GET /b is gone."));
  await tend();
  expect(pagerDuty.pages.map(({ payload }) => payload.summary)).toEqual([
    "Breaking change: Orders. GET /a is gone.",
    "Breaking change, again: Orders. GET /b is gone.",
  ]);
  const [{ id: incidentId }] = await incidents();
  await Promise.all([call("acceptIncident", { incidentId }), call("acceptIncident", { incidentId })]);
  await tend();
  expect(pagerDuty.open.size).toBe(0);
  expect((await call("getIncident", { incidentId })).events).toHaveLength(3);
  await feed(monitors, changed("breaking", "GET /c is gone."));
  expect(await incidents()).toMatchObject([{ status: "open" }, { closedReason: "accepted" }]);
});

test("an accepted grade is the baseline, but an outage cannot be accepted", async () => {
  const { feed, incidents, call, monitors } = await paging();
  await feed(monitors, graded(88), graded(80));
  await call("acceptIncident", { incidentId: (await incidents())[0].id });
  await feed(monitors, graded(80), graded(79), graded(76), down(), down());
  const [outage, ...regressions] = await incidents({ status: "open" });
  expect(regressions).toMatchObject([{ summary: "The grade fell from B (80) to B (76)." }]);
  await expect(call("acceptIncident", { incidentId: outage.id })).rejects.toMatchObject({ code: "conflict" });
});

test("deleting the workspace resolves what it triggered", async () => {
  const { runtime, feed, tend, monitors, pagerDuty } = await paging();
  await feed(monitors, changed("shape", "`a` is gone."), changed("shape", "`b` is gone."));
  await tend();
  await sql`delete from workspaces`.execute(runtime.db);
  const { rows } =
    await sql`select payload from graphile_worker._private_jobs where payload ->> 'keys' is not null`.execute(
      runtime.db,
    );
  for (const { payload } of rows) await resolveLeftOpen(runtime, payload);
  expect([pagerDuty.pages.length, pagerDuty.open.size]).toEqual([2, 0]);
});

test("deleting a channel resolves what it triggered", async () => {
  const { feed, tend, call, monitors, pagerDuty, channel } = await paging();
  await feed(monitors, down(), down());
  await tend();
  await call("deleteChannel", { channelId: channel.id });
  await feed(monitors, changed("shape", "`id` is gone."));
  await tend();
  expect([pagerDuty.pages.length, pagerDuty.open.size]).toEqual([1, 0]);
});

test.each([
  [["Owners"], 0],
  [[], 0],
  [["On call"], 1],
  [["Misspelt"], 1],
])("a monitor that names %j pages %i times", async (channels, pages) => {
  const { feed, tend, monitors, pagerDuty } = await paging({ channels });
  await feed(monitors, down(), down());
  await tend();
  expect(pagerDuty.pages).toHaveLength(pages);
});

test("a channel that was dropped from the monitor still hears of the recovery", async () => {
  const { feed, tend, monitors, pagerDuty } = await paging();
  await feed(monitors, down(), down());
  await feed([{ ...monitors[0], alerts: '{"channels":[]}' }], up(), up());
  await tend();
  expect([pagerDuty.pages.length, pagerDuty.open.size]).toEqual([1, 0]);
});

test("incidents page without loss, and another workspace sees nothing", async () => {
  const { instance, addMonitors, feed, call, channel } = await paging();
  await feed(await addMonitors(["a", "b", "c"]), down("\0\ud800"), down("\0\ud800"));
  const first = await call("listIncidents", { limit: 2 });
  const second = await call("listIncidents", { limit: 2, cursor: first.nextCursor });
  expect([...first.items, ...second.items].map(({ monitorName }) => monitorName).sort()).toEqual(["a", "b", "c"]);
  await expect(call("listIncidents", { cursor: "x" })).rejects.toMatchObject({ code: "bad-input" });

  const other = await instance.workspace();
  expect((await other.call("listIncidents")).items).toEqual([]);
  for (const name of ["getIncident", "acceptIncident", "testChannel", "deleteChannel", "listDeliveries"]) {
    const ids = { incidentId: first.items[0].id, channelId: channel.id };
    await expect(other.call(name, ids)).rejects.toMatchObject({ code: "not-found" });
    await expect(call(name, { incidentId: "x", channelId: "x" })).rejects.toMatchObject({ code: "not-found" });
  }
});
