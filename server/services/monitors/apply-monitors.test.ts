import { load } from "js-yaml";
import { expect, test } from "vitest";
import { monitoring, refusal } from "@/e2e/support/monitors";

const url = "https://api.example.test";
const named = (...names) => names.map((name) => ({ name, url }));
const stored = ({ db }) =>
  db.selectFrom("monitors").innerJoin("monitor_state", "monitor_id", "id").selectAll().orderBy("name").execute();

test("creates, updates and prunes by name, as its dry run said, and leaves alone what matches", async () => {
  const { call, runtime } = await monitoring();
  await call("applyMonitors", { monitors: named("kept", "changed", "dropped") });
  const before = await stored(runtime);
  const monitors = [...named("kept", "new"), { name: "changed", url, every: "30s", tags: ["x"] }];

  const plan = await call("applyMonitors", { monitors, prune: true, dryRun: true });
  expect(plan).toMatchObject({
    created: ["new"],
    updated: [{ name: "changed", fields: ["every", "tags"] }],
    deleted: ["dropped"],
    unchanged: 1,
  });
  expect(await stored(runtime)).toEqual(before);
  expect(await call("applyMonitors", { monitors, dryRun: true })).toMatchObject({ deleted: [], unlisted: 1 });
  expect(await call("applyMonitors", { monitors, prune: true })).toEqual({ ...plan, dryRun: false });
  const [changed, kept] = await stored(runtime);
  expect(kept).toEqual(before[2]);
  expect(changed).toMatchObject({ id: before[0].id, seed: before[0].seed, revision: 1, every_seconds: 30 });
});

test("the same list, or an export of it in either language, changes nothing and holds no secret", async () => {
  const { call, runtime } = await monitoring();
  await call("createCredential", { name: "key", origin: url, type: "bearer", secret: "s3cr3t-t0ken" });
  const monitors = [
    { name: "yes", url: "api.example.test/a", credential: "key", every: "1h30m", tags: ["1.0", "no"], paused: true },
    { name: "é: #", url, headers: { b: "1", a: "2" }, body: { n: null, text: "a\0\n" }, expect: { headers: { a: 1 } } },
    { name: "007", grade: url, alerts: { drift: false }, maintenance: [{ days: ["sat"], from: "22:00", to: "2:00" }] },
    { name: "once", url, maintenance: [{ from: "2027-03-01 22:00", to: "2027-03-01T23:00:00Z", timeZone: "UTC" }] },
  ];
  await call("applyMonitors", { monitors });
  const before = await stored(runtime);
  const yaml = (await call("exportMonitors")).text;
  const json = (await call("exportMonitors", { format: "json" })).text;
  expect(yaml + json).not.toContain("s3cr3t");
  for (const file of [{ monitors }, load(yaml), JSON.parse(json)])
    expect(await call("applyMonitors", { ...file, prune: true })).toMatchObject({ unchanged: 4, deleted: [] });
  expect(await stored(runtime)).toEqual(before);
});

test("one fault, named by monitor and field, stops everything", async () => {
  const { call, runtime } = await monitoring("pro", { ASSAY_HOST_REQUESTS_PER_MINUTE: "2" });
  await call("applyMonitors", { monitors: named("old") });
  const before = await stored(runtime);
  for (const [bad, fault] of [
    [{ every: "soon" }, /monitors\.1\.every \(in "bad": must be a length/],
    [{ tgas: [] }, /monitors\.1 \(in "bad": unknown key "tgas"; the nearest known one is "tags"/],
    [{ name: "good" }, /monitors\.1\.name, in "good": An earlier monitor/],
    [{ credential: "none" }, /monitors\.1\.credential, in "bad": .* no credential named "none"/],
    [{ every: "30s" }, /monitors\.1\.every, in "bad": .* limit of 2/],
  ]) {
    const monitors = [...named("good"), { name: "bad", url, ...bad }];
    await expect(call("applyMonitors", { monitors, prune: true })).rejects.toThrow(fault);
  }
  expect(await stored(runtime)).toEqual(before);
});

test("pruning makes room in a full plan, and an empty list prunes only when that is meant", async () => {
  const { call } = await monitoring("free");
  await call("applyMonitors", { monitors: named("a", "b", "c") });
  await expect(call("applyMonitors", { monitors: named("d") })).rejects.toMatchObject({ code: "over-quota" });
  await call("applyMonitors", { monitors: named("d", "e", "f"), prune: true });
  await expect(call("applyMonitors", { monitors: [], prune: true })).rejects.toMatchObject(
    refusal("bad-input", /would delete all.*3 monitors/),
  );
  expect((await call("applyMonitors", { monitors: [], prune: true, allowEmpty: true })).deleted).toHaveLength(3);
});

test("takes 10,000 monitors on as many hosts, and no more", async () => {
  const { call } = await monitoring();
  const monitors = Array.from({ length: 10_001 }, (_, n) => ({
    name: `${n}`,
    url: `https://h${n}.test`,
    every: "30s",
  }));
  await expect(call("applyMonitors", { monitors })).rejects.toThrow(/more than the 10,000/);
  expect((await call("applyMonitors", { monitors: monitors.slice(1) })).created).toHaveLength(10_000);
});
