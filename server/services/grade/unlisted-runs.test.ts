import { text } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { notesContract, startCountedApi } from "@/e2e/fixtures/counted-api";
import { testInstance } from "@/e2e/support/runtime";
import { draftReceipt, receiptText } from "../../core/attest";
import { Evidence } from "../../core/evidence";
import { receiptPieces } from "../receipts/download";
import { readPart } from "../receipts/read";
import { sweep } from "../sweep";

const contract = (...args) => ({ document: { text: JSON.stringify(notesContract(...args)) } });
const rowsOf = ({ db }, table) => db.selectFrom(table).selectAll().execute();
const DAY = 24 * 60 * 60 * 1000;

test("a large report opens cut short, and its lists and receipt come back whole", async () => {
  const { run, call, context } = await testInstance();
  const input = contract(1201, "Nul \u0000 and é");
  const { receiptId } = await run("scoreDocument", input);
  const whole = JSON.parse(gunzipSync(await readPart(context, receiptId, "report.json")));
  const report = await call("getReport", { receiptId });
  expect(report.result.operations).toEqual(whole.operations.slice(0, 50));
  expect(await call("listOperations", { receiptId })).toEqual({ items: whole.operations, total: 1201 });

  const { id: check, findings } = whole.checks.find(({ findings }) => findings.length === 1201);
  for (const [offset, limit] of [
    [0, 10],
    [495, 700],
    [1200, 5],
    [1300, 5],
    [5000, 5],
  ]) {
    const page = await call("listFindings", { receiptId, check, offset, limit });
    expect(page).toEqual({ items: findings.slice(offset, offset + limit), total: 1201 });
  }
  await expect(call("listFindings", { receiptId, check: "constructor" })).rejects.toMatchObject({ status: 404 });

  const [{ id: exchangeId }] = (await call("getReceipt", { receiptId })).exchanges;
  const { responseBody } = await call("getExchange", { receiptId, exchangeId });
  const bytes = Buffer.from(input.document.text);
  expect(responseBody).toEqual({ text: bytes.toString("utf8", 0, 16_384), bytes: bytes.length, cut: true });
  expect((await call("getFixes", { receiptId })).markdown).toContain("/notes0");

  const streamed = await text(await receiptPieces(context, receiptId));
  const { body, signature, evidence: exchanges } = JSON.parse(streamed);
  const evidence = new Evidence(exchanges);
  evidence.store(bytes);
  const { issuer, commit, issuedAt, previous } = body;
  const draft = draftReceipt({ ...body, evidence }, { issuer, commit, issuedAt, previous });
  expect(streamed === receiptText(draft, signature)).toBe(true);
});

test("only its token deletes a report, and a body goes with the last receipt that names it", async () => {
  const { run, call, runtime } = await testInstance();
  const [first, second] = [await run("scoreDocument", contract()), await run("scoreDocument", contract())];
  expect(await rowsOf(runtime, "bodies")).toHaveLength(1);
  expect(JSON.stringify([await rowsOf(runtime, "runs"), await rowsOf(runtime, "delete_tokens")])).not.toContain(
    first.deleteToken,
  );
  await expect(call("deleteReport", { ...first, token: second.deleteToken })).rejects.toMatchObject({ status: 403 });

  await call("deleteReport", { ...first, token: first.deleteToken });
  await expect(call("getReport", first)).rejects.toMatchObject({ status: 404 });
  expect(await rowsOf(runtime, "bodies")).toHaveLength(1);
  await call("deleteReport", { ...second, token: second.deleteToken });
  for (const table of ["receipts", "bodies", "receipt_parts"]) expect(await rowsOf(runtime, table)).toEqual([]);
});

test("an unlisted report is gone after 30 days, and a public one stays", async () => {
  let now = Date.now();
  const { run, call, runtime } = await testInstance({}, () => new Date(now));
  const sample = await run("startGrade", { target: "orchard.sample.test" });
  const old = await run("scoreDocument", contract());
  now += 30 * DAY - 1;
  await sweep(runtime);
  expect((await call("getReport", old)).host).toBeNull();
  now += 1;
  await expect(call("getReceipt", old)).rejects.toMatchObject({ status: 404 });

  await sweep(runtime);
  expect((await rowsOf(runtime, "receipts")).map(({ id }) => id)).toEqual([sample.receiptId]);
  expect(await call("getReport", sample)).toMatchObject({ sample: true, expiresAt: null });
});

test("two callers whose receipts are the same to the millisecond each get a report", async () => {
  const now = new Date();
  const { run } = await testInstance({}, () => now);
  const [first, second] = await Promise.all([run("scoreDocument", contract()), run("scoreDocument", contract())]);
  expect([first.state, second.receiptId]).toEqual(["done", first.receiptId]);
});

test("a host's limit on unlisted runs is not spent by documents that are no contract", async () => {
  const api = await startCountedApi();
  onTestFinished(api.close);
  const { run, call } = await testInstance();
  for (let n = 0; n < 7; n++) {
    expect(await run("startGrade", { target: api.host, document: { text: "Dear diary" } })).toMatchObject({
      state: "failed",
    });
  }
  expect(api.requests).toEqual([]);
  for (let n = 0; n < 6; n++)
    expect(await run("startGrade", { target: `${api.host}/${n}` })).toMatchObject({ state: "done" });
  await expect(call("startGrade", { target: `${api.host}/7` })).rejects.toMatchObject({ status: 429 });
  expect(await run("startGrade", { target: api.host })).toMatchObject({ state: "done" });
});

test.each([{ path: "openapi.json" }, { url: "file:///openapi.json" }, { bytes: [1] }])(
  "%o is no document",
  async (document) => {
    const { call } = await testInstance();
    await expect(call("scoreDocument", { document })).rejects.toMatchObject({ name: "Problem" });
  },
);
