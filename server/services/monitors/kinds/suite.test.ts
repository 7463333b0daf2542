import { spawn } from "node:child_process";
import { once } from "node:events";
import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { cliPath } from "@/e2e/support/cli";
import { refusal } from "@/e2e/support/monitors";
import { hosting, spec, step } from "@/e2e/support/suites";

async function setUp(variables = {}) {
  const world = await hosting(variables);
  const store = async (steps, more = {}) => (await world.call("createSuite", { specText: spec(steps, more) })).digest;
  const add = (suite, more = {}) =>
    world.call("createMonitor", { name: suite.slice(0, 8), suite, target: world.api.url, every: "1h", ...more });
  return { ...world, store, add };
}

test("a suite monitor keeps each step's history, and its incident names the steps that failed", async () => {
  const { call, store, add, addSecret, state, seen, api } = await setUp();
  const suite = await store(
    [
      step("list", "/{{shop}}", { headers: { Authorization: "Bearer {{token}}" } }),
      step("pay", "/broken"),
      step("refund", "/broken"),
    ],
    { $type: "Suite", environments: { a: {}, b: { vars: { token: "{{env.TOKEN}}" } } } },
  );
  const { id: credentialId } = await addSecret("TOKEN", "token-0123456789");
  const given = { environment: "b", variables: { shop: "north" } };
  const { id: monitorId } = await add(suite, given);
  await call("runMonitor", { monitorId });
  expect(seen[0]).toMatchObject({ url: "/north", headers: { authorization: "Bearer token-0123456789" } });
  state.broken = true;
  await call("runMonitor", { monitorId });
  const { receiptId } = await call("runMonitor", { monitorId });
  expect((await call("verifyReceipt", { receiptId })).verified).toBe(true);

  const [incident] = (await call("listIncidents", { monitorId })).items;
  expect(incident.summary).toContain("pay: status: expected 200, saw 500. Also failed: refund.");
  expect((await call("listSteps", { monitorId })).items).toMatchObject([
    { id: "list", recent: "uuu", lastFailure: null, medianMs: expect.any(Number) },
    { id: "pay", recent: "udd", lastFailure: { receiptId, detail: "status: expected 200, saw 500." } },
    { id: "refund", recent: "udd" },
  ]);
  const { nextCursor: cursor } = await call("listSteps", { monitorId, failed: true, limit: 1 });
  expect((await call("listSteps", { monitorId, failed: true, cursor })).items).toMatchObject([{ id: "refund" }]);
  const { earlier } = await call("listSteps", { monitorId, runs: 2 });
  expect((await call("listSteps", { monitorId, before: earlier })).items[1].recent).toBe("u");

  const { monitors } = JSON.parse((await call("exportMonitors", { format: "json" })).text);
  expect(monitors).toEqual([{ name: suite.slice(0, 8), suite, target: api.url, every: "1h", ...given }]);
  expect((await call("applyMonitors", { monitors })).unchanged).toBe(1);
  await expect(call("deleteSuite", { digest: suite })).rejects.toMatchObject({ code: "conflict" });
  await expect(call("deleteCredential", { credentialId })).rejects.toMatchObject(refusal("conflict", /is used by/));
});

test("a monitor that could not run as it should is refused when it is saved", async () => {
  const { store, add } = await setUp({ ASSAY_HOST_REQUESTS_PER_MINUTE: "5" });
  const bearer = (token) => [step("a", "/", { headers: { Authorization: `Bearer {{${token}}}` } })];
  const six = await store(Array.from({ length: 6 }, (_, n) => step(`s${n}`, "/")));
  const writing = await store([step("a", "/", { method: "POST" })]);
  for (const [suite, more, code, cause] of [
    ["0".repeat(64), {}, "bad-input", /no suite with that digest/],
    [six, { target: undefined }, "bad-input", /target/],
    [six, { environment: "staging" }, "bad-input", /it has none/],
    [six, { derived: { requests: 0 } }, "bad-input", /unknown key "derived"/],
    [six, { every: "1m" }, "over-quota", /6 requests a minute/],
    [writing, { target: "https://api.example.test" }, "forbidden", /prove api.example.test/],
    [await store(bearer("env.TOKEN")), {}, "bad-input", /no secret named TOKEN/],
    [await store(bearer("token")), { variables: { token: "abc" } }, "bad-input", /sends token as a credential/],
  ]) {
    await expect(add(suite, more)).rejects.toMatchObject(refusal(code, cause));
  }
});

test("after kill -9 a suite that may write is recorded as interrupted, and no step is sent again", async () => {
  const { store, add, seen, runtime, instance, call } = await setUp();
  const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 50 });
  function startWorker() {
    const env = { ...process.env, ...instance.variables };
    const child = spawn(process.execPath, [cliPath(), "worker"], { env, stdio: ["ignore", "ignore", "inherit"] });
    const exited = once(child, "exit");
    const kill = () => Promise.resolve(child.kill("SIGKILL")).then(() => exited);
    onTestFinished(kill);
    return kill;
  }
  const steps = [step("create", "/orders", { method: "POST" }), step("wait", "/hang"), step("after", "/after")];
  const { id: monitorId } = await add(await store(steps), { every: "24h", timeoutSeconds: 25 });
  const kill = startWorker();
  await eventually(() => expect(seen).toHaveLength(2));
  await kill();
  // As if the lease had run out.
  await runtime.db.updateTable("monitor_state").set({ claimed_until: sql`now()` }).execute();

  startWorker();
  await eventually(async () =>
    expect((await call("listRuns", { monitorId })).items).toMatchObject([
      { status: "inconclusive", summary: expect.stringContaining("interrupted") },
    ]),
  );
  expect(seen.map(({ method, url }) => `${method} ${url}`)).toEqual(["POST /orders", "GET /hang"]);
});
