import { expect, test } from "vitest";
import { monitoring, refusal } from "@/e2e/support/monitors";
import { site } from "@/e2e/support/transport";
import { runSlots } from "../monitor-runs/run-slots";

const url = "https://api.example.test/health";

test("an update changes what it is given, clears what is null, and leaves the rest", async () => {
  const { call } = await monitoring();
  const made = await call("createMonitor", { name: " Health ", url, every: "60s", tags: ["a", "a"], method: "HEAD" });
  expect(made).toMatchObject({ name: "Health", kind: "request", every: "1m", tags: ["a"], status: "pending" });
  const update = (patch) => call("updateMonitor", { monitorId: made.id, ...patch });

  await Promise.all([update({ method: null }), update({ timeoutSeconds: 3 }), update({ paused: true })]);
  const paused = await call("getMonitor", { monitorId: made.id });
  expect(paused).toMatchObject({ every: "1m", tags: ["a"], timeoutSeconds: 3, pausedBy: "owner", nextRunAt: null });
  expect(paused).not.toHaveProperty("method");
  expect(await update({ paused: false })).toMatchObject({ paused: false, nextRunAt: expect.any(String) });
  await expect(update({ url: null })).rejects.toMatchObject(refusal("bad-input", /needs "url"/));
  await expect(call("createMonitor", { name: "Health", url })).rejects.toMatchObject(refusal("conflict", /Health/));

  await call("deleteMonitor", { monitorId: made.id });
  for (const monitorId of [made.id, "nonsense\0"])
    await expect(call("getMonitor", { monitorId })).rejects.toMatchObject({ code: "not-found" });
});

test("a list is filtered and paged, and shows each monitor's last run", async () => {
  const { call, runtime, instance } = await monitoring();
  const api = await site((request, response) => response.writeHead(request.url === "/" ? 200 : 500).end());
  const up = await call("createMonitor", { name: "a 100%", url: api.url, tags: ["eu"] });
  const down = await call("createMonitor", { name: "b", url: `${api.url}/broken` });
  await call("createMonitor", { name: "c", grade: "orchard.sample.test", paused: true, tags: ["eu"] });
  await (await instance.workspace()).call("createMonitor", { name: "another's", url });
  await runSlots(runtime, [up.id, down.id]);

  const names = async (filter) => (await call("listMonitors", filter)).items.map(({ name }) => name);
  expect(await names({ tag: "eu" })).toEqual(["a 100%", "c"]);
  expect(await names({ status: "down" })).toEqual(["b"]);
  expect(await names({ status: "paused", kind: "grade", text: "ORCHARD" })).toEqual(["c"]);
  expect(await names({ text: "%" })).toEqual(["a 100%"]);
  const first = await call("listMonitors", { limit: 2 });
  expect(first.items[0]).toMatchObject({ recent: "u", lastRun: { status: "up", receiptId: expect.any(String) } });
  expect(await names({ cursor: first.nextCursor })).toEqual(["c"]);
  await expect(names({ cursor: "AAA" })).rejects.toMatchObject(refusal("bad-input", /cursor/));
});

test("an address that the guard would refuse is refused when saved, with no connection", async () => {
  const { call, dns } = await monitoring("pro", { ASSAY_ALLOW_HOSTS: "" });
  const listener = await site();
  dns.addresses["inner.test"] = ["127.0.0.1"];
  for (const [fields, cause] of [
    [{ url: listener.url }, /loopback/],
    [{ url: `inner.test:${listener.port}` }, /resolves to a private/],
    [{ grade: "api.example.test", baseUrl: listener.host }, /loopback/],
    [{ grade: "api.example.test", spec: listener.url }, /loopback/],
    [{ url: "orchard.sample.test" }, /only a grade monitor/],
  ]) {
    for (const name of ["createMonitor", "tryMonitor"])
      await expect(call(name, { name: "a", ...fields })).rejects.toMatchObject(refusal("refused-address", cause));
  }
  expect(listener.sockets).toEqual([]);
  expect(await call("createMonitor", { name: "a", url: "not-there-yet.test" })).toMatchObject({ status: "pending" });
});

test("a try shows the reply, stores nothing, and is limited", async () => {
  const { call, runtime } = await monitoring("free");
  const api = await site((_request, response) => response.end('{"ok":false}'));
  const tried = await call("tryMonitor", { url: api.url, expect: { paths: [{ path: "ok", equals: true }] } });
  expect(tried).toMatchObject({ reading: { status: "down" }, reply: { status: 200, body: '{"ok":false}' } });
  expect((await call("tryMonitor", { grade: "orchard.sample.test" })).reading.grade.letter).toMatch(/^A/);
  for (const table of ["monitors", "receipts", "bodies"])
    expect(await runtime.db.selectFrom(table).selectAll().execute()).toEqual([]);

  const more = await Promise.allSettled(Array.from({ length: 22 }, () => call("tryMonitor", { url: api.url })));
  expect(more.flatMap(({ reason }) => reason?.code ?? [])).toEqual(Array(3).fill("rate-limited"));
  expect(api.requests).toHaveLength(20);
});
