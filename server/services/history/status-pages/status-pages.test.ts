import { expect, it } from "vitest";
import { runsEvery, storeMonitor, storeRuns } from "@/e2e/fixtures/history";
import { testInstance } from "@/e2e/support/runtime";
import { DAY, HOUR, iso, MINUTE } from "@/lib/history/ranges";
import { rollUp } from "../roll-up";
import { monitorState } from "./states";

const NOW = Date.parse("2031-03-20T10:20:30Z");

async function setUp(plan = "pro") {
  const instance = await testInstance({}, () => new Date(NOW));
  const owner = await instance.workspace({ plan });
  const monitorId = await storeMonitor(instance.runtime.db, owner.workspaceId, { name: "secret name" });
  const fields = { slug: "orchard", title: "Orchard", monitors: [{ monitorId, name: "Trees" }] };
  return {
    ...instance,
    owner,
    monitorId,
    fields,
    visit: (slug = "orchard") => instance.call("getPublicStatus", { slug }),
  };
}

it("shows state, days, grades and incidents of the chosen monitors, and nothing else", async () => {
  const { runtime, owner, monitorId, fields, visit } = await setUp();
  const { db } = runtime;
  const workspace_id = owner.workspaceId;
  const grade = { letter: "B", score: 80, rubric: "1", categories: {}, partial: false };
  const failed = { status: "down", summary: "secret reply" };
  await storeRuns(
    db,
    monitorId,
    runsEvery(HOUR, NOW - 2 * DAY, NOW, (_, index) => (index === 20 ? failed : { grade })),
  );
  await rollUp(runtime);
  const last = {
    last_at: new Date(NOW),
    last_status: "down",
    last_summary: "secret reply",
    last_grade: "B",
    last_score: 80,
  };
  await db
    .insertInto("monitor_state")
    .values({ monitor_id: monitorId, workspace_id, heavy: false, every_seconds: 60, revision: 1, ...last })
    .execute();
  const incident = {
    workspace_id,
    monitor_name: "secret name",
    revision: 1,
    rule: "failing",
    summary: "secret reply",
    opened_at: new Date(NOW),
  };
  const hidden = await storeMonitor(db, workspace_id);
  await db
    .insertInto("incidents")
    .values([monitorId, hidden].map((monitor_id) => ({ ...incident, monitor_id })))
    .execute();
  await owner.call("createStatusPage", fields);

  const status = await visit("Orchard");
  expect(status).toMatchObject({
    state: "down",
    monitors: [{ name: "Trees", state: "down", uptime: 97.916, grade: { letter: "B" } }],
    incidents: [{ monitor: "Trees", rule: "failing", openedAt: iso(NOW), closedAt: null }],
  });
  const { days } = status.monitors[0];
  expect(days).toHaveLength(30);
  expect(days.slice(-4).map(({ uptime, grade }) => [uptime, grade?.letter])).toEqual([
    [null, undefined],
    [100, "B"],
    [95.833, "B"],
    [100, "B"],
  ]);
  expect(JSON.stringify(status)).not.toMatch(/secret|sample\.test|[0-9a-f]{8}/);

  await storeRuns(
    db,
    monitorId,
    runsEvery(HOUR, NOW - 70 * DAY, NOW - 69 * DAY, () => ({ grade })),
  );
  await db.deleteFrom("monitor_rollups").execute();
  expect((await visit()).monitors[0].days).toHaveLength(90);
  await db
    .updateTable("incidents")
    .set({ closed_at: new Date(NOW), closed_reason: "paused" })
    .execute();
  expect((await visit()).incidents).toMatchObject([{ closedAt: iso(NOW), recovered: false }]);
  await db.updateTable("workspaces").set({ plan: "free" }).execute();
  expect((await visit()).monitors[0].days).toHaveLength(30);
});

it("is gone as soon as it is unpublished, moved or deleted", async () => {
  const { owner, fields, visit } = await setUp();
  const { id: pageId } = await owner.call("createStatusPage", fields);
  expect((await visit()).state).toBe("no-data");
  await owner.call("publishStatusPage", { pageId, published: false });
  await expect(visit()).rejects.toMatchObject({ code: "not-found" });
  await owner.call("updateStatusPage", { ...fields, pageId, slug: "grove", published: true });
  expect((await visit("grove")).title).toBe("Orchard");
  await owner.call("deleteStatusPage", { pageId });
  for (const slug of ["orchard", "grove", "\u0000"])
    await expect(visit(slug)).rejects.toMatchObject({ code: "not-found" });
});

it("refuses reserved, taken and malformed slugs, and what is another workspace's", async () => {
  const { runtime, workspace, owner, fields } = await setUp();
  const page = await owner.call("createStatusPage", fields);
  const other = await workspace();
  const own = { ...fields, monitors: [{ monitorId: await storeMonitor(runtime.db, other.workspaceId), name: "Own" }] };
  const create = (input) => expect(other.call("createStatusPage", input)).rejects;
  await create({ ...own, slug: " ORCHARD" }).toThrow("The address /status/orchard is taken; choose another.");
  await create({ ...own, slug: "assay" }).toThrow("is reserved");
  await create({ ...own, slug: "a/b c" }).toThrow("slug (must be 3 to 48");
  await create({ ...fields, slug: "theirs" }).toMatchObject({ code: "not-found" });
  for (const name of ["updateStatusPage", "publishStatusPage", "deleteStatusPage"])
    await expect(other.call(name, { ...own, slug: "mine", pageId: page.id, published: false })).rejects.toMatchObject({
      code: "not-found",
    });
  expect((await other.call("listStatusPages")).items).toEqual([]);
  expect((await owner.call("listStatusPages")).items).toEqual([page]);
});

it("holds the quota of pages under concurrent requests", async () => {
  const { owner, fields } = await setUp();
  const tries = await Promise.allSettled(
    Array.from({ length: 23 }, (_, index) => owner.call("createStatusPage", { ...fields, slug: `page-${index}` })),
  );
  expect(tries.flatMap(({ reason }) => reason?.code ?? [])).toEqual(Array(3).fill("over-quota"));
});

it.each([
  [{}, "operational"],
  [{ openRules: ["latency"] }, "degraded"],
  [{ paused: true }, "no-data"],
  [{ last: { status: "up", age: 10 * MINUTE } }, "no-data"],
  [{ last: { status: "inconclusive", age: 0 } }, "no-data"],
  [{ last: { status: "inconclusive", age: 0 }, openRules: ["failing"] }, "down"],
  [{ last: { status: "down", age: 0 }, inMaintenance: true }, "maintenance"],
])("gives a monitor with %j the state %s", (signs, state) => {
  const healthy = {
    inMaintenance: false,
    paused: false,
    everySeconds: 60,
    last: { status: "up", age: MINUTE },
    openRules: [],
  };
  expect(monitorState({ ...healthy, ...signs })).toBe(state);
});
