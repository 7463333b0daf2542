import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { receiptIdAt, runsEvery, storeMonitor, storeRuns } from "@/e2e/fixtures/history";
import { testInstance } from "@/e2e/support/runtime";
import { DAY, HOUR, iso, MINUTE } from "@/lib/history/ranges";
import { pruneRollups } from "./prune-rollups";
import { rollUp } from "./roll-up";

const NOW = Date.parse("2031-03-20T10:20:30Z");
const DOWN = { status: "down", ms: null, summary: "No reply." };
const graded = (letter, score, more = {}) => ({
  grade: { letter, score, rubric: "1", categories: { errors: score }, partial: false, ...more },
});

async function setUp(fields = {}, plan = "pro") {
  const instance = await testInstance({}, () => new Date(NOW));
  const { runtime } = instance;
  const { workspaceId, call } = await instance.workspace({ plan });
  const monitorId = await storeMonitor(runtime.db, workspaceId, fields);
  return {
    ...instance,
    workspaceId,
    monitorId,
    call,
    store: (runs) => storeRuns(runtime.db, monitorId, runs),
    history: (range) => call("getHistory", { monitorId, range, points: 120 }),
    list: async (name, input = {}) => {
      const items = [];
      let cursor: string | undefined;
      do {
        const page = await call(name, { monitorId, ...input, cursor });
        items.push(...page.items);
        cursor = page.nextCursor ?? undefined;
      } while (cursor);
      return items;
    },
  };
}

describe("rollups", () => {
  it("give exact counts, and percentiles within 1%, at every range and however far they have got", async () => {
    const { runtime, workspaceId, call } = await setUp();
    const run = fc.record({
      age: fc.oneof(...[DAY, 8 * DAY, 120 * DAY].map((max) => fc.integer({ min: 0, max }))),
      status: fc.constantFrom("up", "up", "up", "down", "inconclusive"),
      ms: fc.option(fc.oneof(fc.nat(300), fc.nat(25_000))),
    });
    const runs = fc.uniqueArray(run, { selector: ({ age }) => age, minLength: 200, maxLength: 500, size: "max" });
    await fc.assert(
      fc.asyncProperty(runs, fc.nat(500), async (aged, cut) => {
        const monitorId = await storeMonitor(runtime.db, workspaceId);
        const all = aged.map((each) => ({ ...each, at: NOW - each.age })).sort((a, b) => a.at - b.at);
        for (const part of [all.slice(0, cut / 2), all.slice(cut / 2, cut)]) {
          await storeRuns(runtime.db, monitorId, part);
          await rollUp(runtime);
        }
        await storeRuns(runtime.db, monitorId, all.slice(cut));

        for (const [range, days] of Object.entries({ "24h": 1, "7d": 7, "30d": 30, "90d": 90, all: 396 })) {
          const { total, points, bucketSeconds } = await call("getHistory", { monitorId, range, points: 120 });
          const seen = all.filter(({ age }) => age <= days * DAY);
          const within = ({ at }) =>
            seen.filter((each) => each.at >= Date.parse(at) && each.at < Date.parse(at) + (bucketSeconds * 1000 || 1));
          for (const [figures, own] of [[total, seen], ...points.map((point) => [point, within(point)])]) {
            for (const status of ["up", "down", "inconclusive"])
              expect(figures[status]).toBe(own.filter((each) => each.status === status).length);
            const times = own
              .filter(({ status, ms }) => status !== "inconclusive" && ms !== null)
              .map(({ ms }) => ms)
              .sort((a, b) => a - b);
            expect(figures.latency === null).toBe(times.length === 0);
            for (const percent of times.length > 0 ? [50, 95, 99] : []) {
              const exact = times[Math.ceil((times.length * percent) / 100) - 1];
              expect(Math.abs(figures.latency[`p${percent}`] - exact)).toBeLessThanOrEqual(Math.max(exact / 100, 0.01));
            }
          }
        }
      }),
      { seed: 4, numRuns: 6, endOnFailure: true },
    );
  });

  it("change no answer, when made twice or by several workers, and are what long ranges read", async () => {
    const { runtime, store, history, list } = await setUp({ every_seconds: 900 });
    await store(
      runsEvery(15 * MINUTE, NOW - 100 * DAY, NOW, (_, index) => (index % 500 === 7 ? DOWN : { ms: index % 900 })),
    );
    const answers = async () => [
      await history("7d"),
      await history("90d"),
      await history("all"),
      await list("listChanges", { limit: 7 }),
      await list("listRuns", { status: "down", limit: 3 }),
      await list("listRuns", { status: "up", range: "24h", limit: 7 }),
    ];
    const before = await answers();
    await Promise.all([rollUp(runtime), rollUp(runtime), rollUp(runtime)]);
    await rollUp(runtime);
    expect(await answers()).toEqual(before);

    await runtime.db
      .updateTable("monitor_runs")
      .set({ ms: 99_999 })
      .where("at", "<", new Date(NOW - 2 * HOUR))
      .execute();
    expect((await history("all")).total).toEqual(before[2].total);
  });

  it("count a run that is recorded days after it began", async () => {
    const { runtime, store, history } = await setUp();
    const stalled = NOW - 5 * DAY;
    await store(runsEvery(MINUTE, stalled - 2 * DAY, stalled));
    await rollUp(runtime);
    await store([{ at: stalled, ...DOWN }, { at: NOW }]);
    await rollUp(runtime);
    expect((await history("30d")).total).toMatchObject({ up: 2881, down: 1 });
  });

  it("are hidden past the plan's retention, and deleted only with their runs", async () => {
    const { runtime, store, history, list } = await setUp({ every_seconds: 3600 }, "free");
    const edge = NOW - 30 * DAY;
    await store([...runsEvery(HOUR, NOW - 40 * DAY, NOW), { at: edge - 1, ...DOWN }]);
    await rollUp(runtime);
    const oldest = async (table, column) =>
      (await runtime.db.selectFrom(table).select(column).orderBy(column).executeTakeFirst())?.[column].toISOString();
    await pruneRollups(runtime);
    expect(await oldest("monitor_rollups", "start")).toBe("2031-02-08T00:00:00.000Z");
    const shown = await history("all");
    expect(shown).toMatchObject({ retentionDays: 30, from: iso(edge), total: { up: 720, down: 0 } });
    expect(await list("listRuns", { limit: 300 })).toHaveLength(720);
    expect((await list("listChanges")).filter(({ at }) => at < iso(edge))).toEqual([]);

    await runtime.db.deleteFrom("monitor_runs").where("at", "<", new Date(edge)).execute();
    await pruneRollups(runtime);
    expect(await oldest("monitor_rollups", "start")).toBe("2031-02-18T00:00:00.000Z");
    expect(await oldest("monitor_events", "at")).toBe(iso(edge));
    await rollUp(runtime);
    expect(await history("all")).toEqual(shown);
  });
});

describe("getHistory", () => {
  it("shows a young monitor's runs one by one", async () => {
    const { store, history } = await setUp({ alerts: JSON.stringify({ latency: { p95Ms: 400 } }) });
    expect(await history("24h")).toMatchObject({ points: [], gaps: [], total: { uptime: null, latency: null } });
    await store([
      { at: NOW - 3000, ms: 123 },
      { at: NOW - 2999, status: "inconclusive" },
      { at: NOW - 1000, ...DOWN },
    ]);
    expect(await history("90d")).toMatchObject({
      from: iso(NOW - 3000),
      bucketSeconds: null,
      latencyLimitMs: 400,
      total: { uptime: 50 },
      gaps: [],
      points: [
        { uptime: 100, latency: { p50: 123, p99: 123 }, receiptId: receiptIdAt(NOW - 3000) },
        { uptime: null, latency: null },
        { uptime: 0, latency: null, receiptId: receiptIdAt(NOW - 1000) },
      ],
    });
  });

  it("gives few points unless asked for more, with the same totals", async () => {
    const { runtime, monitorId, call, store, history } = await setUp({ every_seconds: 3600 });
    await store(runsEvery(HOUR, NOW - 40 * DAY, NOW, (_, index) => ({ ms: index })));
    await rollUp(runtime);
    for (const range of ["24h", "7d", "30d", "all"]) {
      const { points, total } = await call("getHistory", { monitorId, range });
      expect(points.length).toBeLessThanOrEqual(9);
      expect(total).toEqual((await history(range)).total);
    }
  });

  it("tells missed slots, maintenance and a pause apart, and counts none as downtime", async () => {
    const at = (clock) => Date.parse(`2031-03-20T${clock}:00Z`);
    const maintenance = JSON.stringify([{ from: iso(at("05:00")), to: iso(at("06:00")) }]);
    const { store, history } = await setUp({ maintenance, paused: "owner" });
    await store([
      ...runsEvery(MINUTE, NOW - 2 * DAY, at("01:00")),
      ...runsEvery(MINUTE, at("02:00"), at("05:00")),
      ...runsEvery(MINUTE, at("06:00"), at("09:00")),
    ]);
    expect(await history("24h")).toMatchObject({
      total: { uptime: 100 },
      gaps: [
        { from: iso(at("01:00")), to: iso(at("02:00")), reason: "no-data" },
        { from: iso(at("05:00")), to: iso(at("06:00")), reason: "maintenance" },
        { from: iso(at("09:00")), to: iso(NOW), reason: "paused" },
      ],
    });
  });

  it("opens a bucket's failed or slowest run, and charts its lowest whole grade", async () => {
    const { runtime, store, history } = await setUp({ every_seconds: 3600 });
    const start = Date.parse("2031-01-01T00:00:00Z");
    const odd = {
      3: { ms: 900, ...graded("A", 95) },
      5: { ...graded("C", 92), summary: 'It said \u0000 "grade":{"letter":"F","score":1' },
      7: graded("F", 10, { partial: true }),
      26: DOWN,
      30: { ms: 9000 },
    };
    await store(runsEvery(HOUR, start, NOW, (_, index) => odd[index] ?? graded("A", 91)));
    await rollUp(runtime);
    const { points } = await history("90d");
    expect(points[0]).toMatchObject({
      receiptId: receiptIdAt(start + 3 * HOUR),
      grade: { letter: "C", score: 92, categories: { errors: 92 }, receiptId: receiptIdAt(start + 5 * HOUR) },
    });
    expect(points[1]).toMatchObject({ uptime: 95.833, receiptId: receiptIdAt(start + 26 * HOUR) });
  });
});

it("lists flips and changes, across inconclusive runs and the end of the rollups", async () => {
  const { runtime, store, list } = await setUp();
  const lost = { type: "check-lost", text: "Lists can be limited \u0000\ud800" };
  const readings = [
    DOWN,
    graded("A", 91),
    { status: "inconclusive" },
    { ...graded("B", 80), changes: [lost] },
    DOWN,
    { status: "inconclusive", summary: '"changes":[{' },
    DOWN,
    { status: "inconclusive" },
    {},
  ];
  const at = (index) => NOW - (9 - index) * HOUR;
  await store(readings.map((reading, index) => ({ at: at(index), ...reading })));
  await rollUp(runtime);
  expect(await list("listChanges", { limit: 2 })).toMatchObject([
    { at: iso(at(8)), status: "up", was: "down" },
    { at: iso(at(4)), status: "down", was: "up", summary: "No reply." },
    { at: iso(at(3)), was: null, changes: [lost], previous: { letter: "A", receiptId: receiptIdAt(at(1)) } },
    { at: iso(at(1)), was: "down", previous: null },
    { at: iso(at(0)), was: "up" },
  ]);
  expect((await list("listRuns", { status: "down", limit: 1 })).map((run) => run.at)).toEqual(
    [6, 4, 0].map((index) => iso(at(index))),
  );
});

it("refuses another workspace, an id that is none, and a cursor that is none", async () => {
  const { workspace, monitorId, call } = await setUp();
  const other = await workspace();
  for (const name of ["getHistory", "listRuns", "listChanges"]) {
    await expect(other.call(name, { monitorId })).rejects.toMatchObject({ code: "not-found" });
    await expect(call(name, { monitorId: "\u0000" })).rejects.toMatchObject({ code: "not-found" });
  }
  await expect(call("listRuns", { monitorId, cursor: "2031-02-31" })).rejects.toThrow(
    /cursor \(is not the `nextCursor`/,
  );
});
