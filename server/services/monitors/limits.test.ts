import { expect, test } from "vitest";
import { standInDns } from "@/e2e/support/dns";
import { monitoring, refusal } from "@/e2e/support/monitors";
import { testInstance } from "@/e2e/support/runtime";
import { setPlan } from "../accounts/set-plan";

const url = "https://api.example.test";
const outcomes = async (calls) => (await Promise.allSettled(calls)).map(({ reason }) => reason?.code ?? "saved").sort();

async function secondProcess({ variables }) {
  const other = await testInstance(variables);
  standInDns(other.runtime);
  return other;
}

test("the plan's count holds when two processes create at once", async () => {
  const { instance, actor } = await monitoring("free");
  const both = [instance, await secondProcess(instance)];
  const calls = Array.from({ length: 12 }, (_, n) => both[n % 2].callAs(actor, "createMonitor", { name: `${n}`, url }));
  expect(await outcomes(calls)).toEqual([...Array(9).fill("over-quota"), ...Array(3).fill("saved")]);
});

test("an interval is held to the plan and to the kind, and the default fits both", async () => {
  const { call, instance } = await monitoring("free");
  const { id, every } = await call("createMonitor", { name: "a", url });
  expect(every).toBe("15m");
  await expect(call("updateMonitor", { monitorId: id, every: "14m" })).rejects.toMatchObject(
    refusal("over-quota", /Free plan.*every 15m/),
  );
  const pro = await instance.workspace({ plan: "pro" });
  await expect(pro.call("createMonitor", { name: "a", grade: url, every: "1m" })).rejects.toMatchObject(
    refusal("bad-input", /grade monitor runs every 5m/),
  );
});

test("a host's limit holds across workspaces, processes and spellings", async () => {
  const { instance } = await monitoring("pro", { ASSAY_HOST_REQUESTS_PER_MINUTE: "6" });
  const both = [instance, await secondProcess(instance)];
  const spellings = [url, "API.example.test.", "http://api.example.test:8080/x", "api.example.test:444"];
  const owners = await Promise.all([...spellings, ...spellings].map(() => instance.workspace({ plan: "pro" })));
  const calls = owners.map(({ actor }, n) =>
    both[n % 2].callAs(actor, "createMonitor", { name: "a", url: spellings[n % 4], every: "30s" }),
  );
  expect(await outcomes(calls)).toEqual([...Array(5).fill("over-quota"), ...Array(3).fill("saved")]);
});

test("a pause frees a host, and resuming or calling it by another field is refused when it is full", async () => {
  const { call } = await monitoring("pro", { ASSAY_HOST_REQUESTS_PER_MINUTE: "2" });
  const full = refusal("over-quota", /api\.example\.test [\d.]+ requests a minute.*limit of 2 /);
  const { id } = await call("createMonitor", { name: "first", url, every: "30s" });
  await call("updateMonitor", { monitorId: id, paused: true });
  for (let n = 0; n < 14; n++) await call("createMonitor", { name: `${n}`, url, every: "7m" });
  await expect(call("updateMonitor", { monitorId: id, paused: false })).rejects.toMatchObject(full);
  for (const field of ["baseUrl", "spec"]) {
    const elsewhere = { name: "grade", grade: "other.test", every: "1d", [field]: url };
    await expect(call("createMonitor", elsewhere)).rejects.toMatchObject(full);
  }
});

test("a downgrade pauses what does not fit, and an upgrade resumes that alone", async () => {
  const { call, runtime, workspaceId } = await monitoring();
  for (const [name, every, paused] of [["a", "30s"], ["b", "1h", true], ...[..."cdef"].map((name) => [name, "1h"])])
    await call("createMonitor", { name, url, every, paused });
  const list = async () => (await call("listMonitors")).items;
  const pauses = async () => (await list()).map(({ pausedBy, nextRunAt }) => (nextRunAt ? "runs" : pausedBy));

  await setPlan(runtime, workspaceId, "free");
  expect(await pauses()).toEqual(["plan", "owner", "runs", "runs", "runs", "plan"]);
  const [a, , c, , , f] = await list();
  await expect(call("updateMonitor", { monitorId: f.id, paused: false })).rejects.toMatchObject(
    refusal("over-quota", /allows 3 monitors; pause one/),
  );
  const { monitors } = JSON.parse((await call("exportMonitors", { format: "json" })).text);
  expect(await call("applyMonitors", { monitors, prune: true })).toMatchObject({ unchanged: 6 });

  await call("updateMonitor", { monitorId: c.id, paused: true });
  expect(await call("updateMonitor", { monitorId: a.id, every: "15m" })).toMatchObject({ paused: false });
  await setPlan(runtime, workspaceId, "pro");
  expect(await pauses()).toEqual(["runs", "owner", "owner", "runs", "runs", "runs"]);
});

test("an upgrade leaves paused what its host no longer has room for", async () => {
  const { call, runtime, workspaceId, instance } = await monitoring("pro", { ASSAY_HOST_REQUESTS_PER_MINUTE: "4" });
  for (const name of "ab") await call("createMonitor", { name, url, every: "30s" });
  await setPlan(runtime, workspaceId, "free");
  await (await instance.workspace({ plan: "pro" })).call("createMonitor", { name: "a", url, every: "30s" });
  await setPlan(runtime, workspaceId, "pro");
  expect((await call("listMonitors")).items.map(({ pausedBy }) => pausedBy)).toEqual([null, "plan"]);
});
