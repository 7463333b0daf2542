import { text } from "node:stream/consumers";
import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { notesContract, startCountedApi } from "@/e2e/fixtures/counted-api";
import { startWatchedApi } from "@/e2e/fixtures/watched-api";
import { monitored } from "@/e2e/support/monitored";
import { rejudge } from "../../core/rejudge";
import { receiptPieces } from "../receipts/download";
import { publishedKeys } from "../receipts/keys";
import { sweep } from "../sweep";
import { claimDue } from "./claim";
import { runSlots } from "./run-slots";

async function receiptOf({ runtime, owner }, id) {
  const context = { runtime, caller: { address: "", actor: owner.actor } };
  const judged = await rejudge(JSON.parse(await text(await receiptPieces(context, id))), await publishedKeys(runtime));
  expect([judged.digests.holds, judged.signature.holds, judged.replay.holds]).toEqual([true, true, true]);
  return judged.receipt;
}

test("runs asked for together take turns, and their receipts hold and form one chain", async () => {
  const world = await monitored();
  const { owner, api, add, runsOf, stateOf } = world;
  const monitorId = await add();
  const { next_at } = await stateOf(monitorId);
  await Promise.all([1, 2, 3].map(() => owner.call("runMonitor", { monitorId })));
  Object.assign(api, { status: 500, body: { error: "nul \u0000, half \ud83d and é" } });
  const { reading, receiptId } = await owner.call("runMonitor", { monitorId });
  expect(reading.status).toBe("down");

  const runs = await runsOf(monitorId);
  expect(runs.map(({ detail }) => detail !== null)).toEqual([false, false, false, true]);
  const receipts = await Promise.all(runs.map((run) => receiptOf(world, run.receipt_id)));
  expect(receipts.map(({ body }) => body.previous)).toEqual([
    null,
    ...receipts.slice(0, 3).map(({ digest }) => digest),
  ]);
  expect(await stateOf(monitorId)).toMatchObject({ recent: "uuud", last_receipt_id: receiptId, claim: null, next_at });
  expect(await owner.call("getReceiptResult", { receiptId })).toMatchObject({
    kind: "suite",
    result: { passed: false },
  });
});

test("a receipt is for its workspace alone until it is shared", async () => {
  const { owner, add, call, workspace, db } = await monitored();
  const graded = await startCountedApi(notesContract());
  onTestFinished(graded.close);
  const stranger = await workspace();
  const monitorIds = [await add(), await add("", { url: undefined, grade: `http://${graded.host}` })];
  const [plain, grade] = await Promise.all(monitorIds.map((monitorId) => owner.call("runMonitor", { monitorId })));
  const exchangeId = (await owner.call("getReceipt", plain)).exchanges[0].id;
  const readers = [
    ["getReceipt", plain],
    ["getReceiptResult", plain],
    ["getExchange", { ...plain, exchangeId }],
    ...["getReceipt", "getReport", "getFixes", "listOperations"].map((name) => [name, grade]),
    ["compareReports", { from: grade.receiptId, to: grade.receiptId }],
  ];
  async function expectPrivate() {
    for (const [name, input] of readers) {
      await owner.call(name, input);
      for (const other of [call, stranger.call])
        await expect(other(name, input)).rejects.toMatchObject({ status: 404 });
    }
  }
  await expectPrivate();
  for (const run of [plain, grade]) await owner.call("shareReceipt", run);
  for (const [name, input] of readers) await call(name, input);
  expect(await call("getReceipt", plain)).toMatchObject({ visibility: "shared", monitor: null });
  await expect(stranger.call("shareReceipt", { ...plain, shared: false })).rejects.toMatchObject({ status: 404 });
  for (const run of [plain, grade]) await owner.call("shareReceipt", { ...run, shared: false });
  await expectPrivate();
  expect(await db.selectFrom("host_grades").selectAll().execute()).toEqual([]);
});

test("a run that Assay could not make is inconclusive, with its reason in a receipt of the chain", async () => {
  const world = await monitored();
  const monitorId = await world.add();
  const first = await world.owner.call("runMonitor", { monitorId });
  await world.db.updateTable("monitors").set({ input: '{"url":"ftp://127.0.0.1"}' }).execute();
  const { reading, receiptId } = await world.owner.call("runMonitor", { monitorId });
  expect(reading).toMatchObject({ status: "inconclusive", ms: null });
  const { body } = await receiptOf(world, receiptId);
  expect(body).toMatchObject({ kind: "no-run", result: { reason: reading.summary } });
  expect(body.previous).toContain(first.receiptId);
});

test("a monitor may be edited, paused or deleted during its run", async () => {
  const { runtime, owner, api, add, stateOf, db } = await monitored();
  const ids = [await add("/hang"), await add("/hang"), await add("/hang")];
  const [edited, paused, deleted] = ids;
  const running = runSlots(runtime, ids);
  await vi.waitFor(() => expect(api.requests).toHaveLength(3), 10_000);
  await owner.call("updateMonitor", { monitorId: edited, url: `${api.url}/other` });
  await owner.call("updateMonitor", { monitorId: paused, paused: true });
  await owner.call("deleteMonitor", { monitorId: deleted });
  api.release();
  expect((await running).map(({ monitor }) => monitor.id).sort()).toEqual([edited, paused].sort());
  expect(await stateOf(edited)).toMatchObject({ memory: null, claim: null, next_at: expect.any(Date) });
  expect(await stateOf(paused)).toMatchObject({ memory: expect.any(String), next_at: null });
  await expect(owner.call("runMonitor", { monitorId: paused })).rejects.toThrow(/is paused/);

  await db.deleteFrom("workspaces").execute();
  await sweep(runtime);
  for (const table of ["receipts", "receipt_templates", "bodies", "loose_bodies"]) {
    expect(await db.selectFrom(table).selectAll().execute()).toEqual([]);
  }
});

test("hosts that all fall silent together are inconclusive, but down while another answers", async () => {
  const { runtime, add } = await monitored({ ASSAY_ALLOW_HOSTS: "127.0.0.0/24" });
  const apis = await Promise.all([2, 3, 4, 5, 6, 7].map((last) => startWatchedApi(`127.0.0.${last}`)));
  const ids = await Promise.all(apis.map(({ url }) => add("", { url })));
  const statuses = async (some) => new Set((await runSlots(runtime, some)).map(({ reading }) => reading.status));
  expect(await statuses(ids)).toEqual(new Set(["up"]));
  for (const api of apis) api.close();
  expect(await statuses(ids)).toEqual(new Set(["inconclusive"]));
  expect(await statuses([...ids, await add()])).toEqual(new Set(["down", "up"]));
});

test("runs on request are limited by host", async () => {
  const { owner, add } = await monitored({ ASSAY_HOST_REQUESTS_PER_MINUTE: "4" });
  const monitorId = await add();
  await owner.call("runMonitor", { monitorId });
  await owner.call("runMonitor", { monitorId });
  await expect(owner.call("runMonitor", { monitorId })).rejects.toMatchObject({ status: 429 });
});

test("a workspace with much due does not keep another waiting", async () => {
  const { add, api, workspace, db, owner } = await monitored();
  for (let index = 0; index < 6; index++) await add();
  const other = await workspace();
  const { id } = await other.call("createMonitor", { name: "late", url: api.url, every: "1h" });
  const none = { free: 0, share: 0, held: {} };
  const claim = (light) => claimDue(db, new Date(Date.now() + 1000), { light, heavy: none });
  expect((await claim({ free: 2, share: 3, held: {} })).map((each) => each.id)).toContain(id);
  expect(await claim({ free: 9, share: 3, held: { [owner.workspaceId]: 1 } })).toHaveLength(2);
});

test("an unchanged reply stores under 1 KB a run, also after it has changed once", async () => {
  const { runtime, owner, api, db, clock } = await monitored();
  const monitors = Array.from({ length: 20 }, (_, index) => ({
    name: `m${index}`,
    url: `${api.url}/${index}`,
    every: "1m",
  }));
  await owner.call("applyMonitors", { monitors });
  const ids = (await db.selectFrom("monitors").select("id").execute()).map(({ id }) => id);
  async function sizeAfter(rounds) {
    for (let round = 0; round < rounds; round++) {
      clock.aheadMs += 60_000;
      await runSlots(runtime, ids);
    }
    // The state's rows are rewritten, and how soon their space is reused depends on other tests' transactions.
    const { rows } = await sql`
      select sum(pg_total_relation_size(relid))::int as bytes from pg_stat_user_tables
      where schemaname = 'public' and relname <> 'monitor_state'
    `.execute(db);
    return rows[0].bytes;
  }
  api.status = 503;
  await sizeAfter(1);
  api.status = 200;
  const before = await sizeAfter(10);
  expect(((await sizeAfter(60)) - before) / (60 * ids.length)).toBeLessThan(1000);
});
