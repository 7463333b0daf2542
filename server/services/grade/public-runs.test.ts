import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { notesContract, startCountedApi } from "@/e2e/fixtures/counted-api";
import { testInstance } from "@/e2e/support/runtime";
import { claimRun } from "../runs/store";
import { awaitPublicGrade } from "./public-runs";

async function setUp(variables) {
  const api = await startCountedApi();
  onTestFinished(api.close);
  return { api, target: api.host, ...(await testInstance(variables)) };
}

async function aMinutePasses({ db }) {
  await sql`
    update runs set started_at = started_at - interval '61 s', heartbeat_at = heartbeat_at - interval '61 s';
    update host_grades set created_at = created_at - interval '61 s';
    update rate_limits set resets_at = resets_at - interval '61 s'
  `.execute(db);
}

const soon = (check) => vi.waitFor(check, { timeout: 20_000 });

test("visitors to two instances share one run, and later ones are served without probing", async () => {
  const { api, target, context, call, variables, runtime } = await setUp({ ASSAY_RUNS_PER_MINUTE: "1" });
  const other = await testInstance(variables);
  const ids = await Promise.all(
    Array.from({ length: 12 }, (_, n) => awaitPublicGrade(n % 2 ? context : other.context, target)),
  );
  expect(new Set(ids).size).toBe(1);
  expect(await runtime.db.selectFrom("receipts").select("id").execute()).toEqual([{ id: ids[0] }]);
  expect(api.requests.filter((url) => url === "/llms.txt")).toHaveLength(1);

  api.requests.length = 0;
  expect(await call("startGrade", { target: `HTTP://${target}/` })).toEqual({
    state: "done",
    path: `/grade/${target}`,
    receiptId: ids[0],
  });
  expect(await other.call("getHostReport", { host: encodeURIComponent(target) })).toMatchObject({
    receiptId: ids[0],
    host: target,
  });
  expect(api.requests).toEqual([]);
});

test("a host is graded again at most once a minute, with a fresh seed and what failed last time", async () => {
  const { api, target, run, call, runtime } = await setUp();
  api.notes = { not: "a list" };
  const first = await run("startGrade", { target });
  await expect(call("startGrade", { target, refresh: true }, "192.0.2.2")).rejects.toMatchObject({
    status: 429,
    retryAfterSeconds: expect.toSatisfy((seconds) => seconds > 0 && seconds <= 60),
  });

  await aMinutePasses(runtime);
  const second = await run("startGrade", { target, refresh: true });
  const [before, after] = [await call("getReceipt", first), await call("getReceipt", second)];
  expect(after.input.seed).not.toBe(before.input.seed);
  expect(after.input.retry).toEqual(["GET /notes0"]);
  const trendOf = async (view) => (await call("getReport", view)).trend.map(({ receiptId }) => receiptId);
  expect(await trendOf(second)).toEqual([first.receiptId, second.receiptId]);
  expect(await trendOf(first)).toEqual([first.receiptId]);
});

test("a run with no grade is shown only for a minute, and never in place of a real grade", async () => {
  const { api, target, run, call, runtime } = await setUp();
  const shown = () => call("getHostReport", { host: target });
  api.down = true;
  await run("startGrade", { target });
  expect((await shown()).result.grade).toBeNull();
  await aMinutePasses(runtime);
  expect(await shown()).toBeNull();

  api.down = false;
  const graded = await run("startGrade", { target });
  await aMinutePasses(runtime);
  api.down = true;
  const failed = await run("startGrade", { target, refresh: true });
  expect(failed.path).toBe(`/r/${failed.receiptId}`);
  expect((await shown()).receiptId).toBe(graded.receiptId);
});

test("a run whose process died is taken over by whoever follows it", async () => {
  const { api, target, call, ended, runtime } = await setUp();
  await claimRun(runtime.db, `host:${target}`);
  const joined = await call("startGrade", { target });
  expect(await ended(joined)).toMatchObject({ state: "running" });
  expect(api.requests).toEqual([]);
  await aMinutePasses(runtime);
  expect(await ended(await call("followRun", joined))).toMatchObject({ state: "done" });
});

test("an agent that joins a run whose process then dies takes it over", async () => {
  const { target, call, runtime } = await setUp();
  await claimRun(runtime.db, `host:${target}`);
  await sql`update runs set heartbeat_at = now() - interval '9 s'`.execute(runtime.db);
  expect((await call("verifyDomain", { target })).grade).not.toBeNull();
});

test("an instance that stops hands its run to another, which also sees its progress", async () => {
  const { api, target, call, runtime, variables } = await setUp();
  const other = await testInstance(variables);
  const release = api.hold();
  const started = await call("startGrade", { target });
  await soon(async () => expect((await other.call("followRun", started)).steps).not.toEqual([]));
  const waiting = awaitPublicGrade(other.context, target);
  await runtime.finishRuns(0);
  release();
  expect((await other.call("getReport", { receiptId: await waiting })).result.grade).not.toBeNull();
});

test("a path, a supplied document or another scheme never reaches the host's page", async () => {
  const { target, run, call } = await setUp();
  const document = { text: JSON.stringify(notesContract()) };
  for (const input of [{ target: `${target}/v2` }, { target, document }, { target: `https://${target}` }]) {
    expect((await run("startGrade", input)).path).toMatch(/^\/r\//);
  }
  expect(await call("getHostReport", { host: target })).toBeNull();
});

test("a private address that is not allowed is refused, and sees no request", async () => {
  const { api, target, context } = await setUp({ ASSAY_ALLOW_HOSTS: "" });
  for (const _ of ["the run", "its stored outcome"]) {
    await expect(awaitPublicGrade(context, target)).rejects.toMatchObject({ status: 422 });
  }
  expect(api.requests).toEqual([]);
});

test("an address's limit holds for a minute, spares other addresses, and costs the host nothing", async () => {
  const { target, run, call, ended, runtime } = await setUp({ ASSAY_RUNS_PER_MINUTE: "1" });
  const document = { text: "{}" };
  await run("scoreDocument", { document });
  await expect(call("startGrade", { target })).rejects.toMatchObject({ status: 429 });
  expect(await ended(await call("startGrade", { target }, "192.0.2.2"))).toMatchObject({ state: "done" });
  await aMinutePasses(runtime);
  expect(await call("scoreDocument", { document })).toMatchObject({ state: "running" });
});
