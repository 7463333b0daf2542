import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { refusal } from "@/e2e/support/monitors";
import { hosting, spec, step } from "@/e2e/support/suites";
import { pruneWorkspaceReceipts } from "../receipts/workspace";
import { runHosted } from "./hosted-run";

const pin = (text) => createHash("sha256").update(text).digest("hex");
const many = (count, path = "/") => Array.from({ length: count }, (_, n) => step(`s${n}`, path));

test("a run is signed, replays, and is the workspace's alone until it is shared", async () => {
  const { verify, call, instance, state, api, wait, runtime } = await hosting();
  state.broken = true;
  const steps = [step("create", "/orders", { method: "POST", body: { n: 1 } }), step("read", "/broken")];
  const { receiptId, ...answer } = await verify(steps, { expectedDigest: `sha256:${pin(spec(steps))}` });
  expect(answer).toMatchObject({ passed: false, verdict: "fail", digest: pin(spec(steps)), signed: true });
  expect(answer.failures).toEqual([{ id: "read", detail: "status: expected 200, saw 500." }]);
  expect((await call("verifyReceipt", { receiptId })).verified).toBe(true);

  const stranger = await instance.workspace();
  for (const caller of [instance, stranger])
    await expect(caller.call("getReceipt", { receiptId })).rejects.toMatchObject({ code: "not-found" });
  await call("shareReceipt", { receiptId });
  expect(await stranger.call("getReceipt", { receiptId })).toMatchObject({ visibility: "shared", own: false });
  await expect(stranger.call("shareReceipt", { receiptId, shared: false })).rejects.toMatchObject({
    code: "not-found",
  });

  const passed = await verify([step("read", "/")]);
  const listed = async (filter) => (await call("listReceipts", filter)).items.map((item) => item.receiptId);
  expect(await listed({ search: `orders ${api.host}`, kind: "suite" })).toEqual([passed.receiptId, receiptId]);
  expect(await listed({ verdict: "fail" })).toEqual([receiptId]);
  expect(await listed({ search: "%" })).toEqual([]);
  expect(await listed({ cursor: (await call("listReceipts", { limit: 1 })).nextCursor })).toEqual([receiptId]);
  expect((await stranger.call("listReceipts")).items).toEqual([]);

  const kept = async () => (await runtime.db.selectFrom("receipts").select("id").execute()).map(({ id }) => id);
  wait(397 * 86_400);
  await expect(instance.call("getReceipt", { receiptId })).rejects.toMatchObject({ code: "not-found" });
  const fresh = await verify([step("read", "/")]);
  await pruneWorkspaceReceipts(runtime);
  expect(await kept()).toEqual([fresh.receiptId]);
  await runtime.db.deleteFrom("workspaces").execute();
  expect(await kept()).toEqual([]);
});

test("bad input stops a run before any request", async () => {
  const { verify, seen, instance, api } = await hosting();
  for (const [more, code, cause] of [
    [{ expectedDigest: "" }, "bad-input", /pin is empty/],
    [{ expectedDigest: "0".repeat(64) }, "bad-input", /not the pinned file/],
    [{ specText: undefined }, "bad-input", /exactly one of specText or suite/],
    [{ specText: undefined, suite: "0".repeat(64) }, "not-found", /no suite/],
    [{ specText: spec([step("a", "/", { expect: { stauts: 200 } })]) }, "bad-input", /"stauts"/],
    [{ specText: " ".repeat(2 ** 20 + 1) }, "bad-input", /larger than the 1 MB/],
    [{ target: undefined }, "bad-input", /no target/],
    [{ environment: "staging" }, "bad-input", /no environment/],
    [{ credential: "none" }, "not-found", /no such credential/],
    [{ dataText: "" }, "bad-input", /no rows/],
    [{ dataText: `n\n${"1\n".repeat(501)}` }, "too-large", /501 requests/],
  ]) {
    await expect(verify([step("a", "/")], more)).rejects.toMatchObject(refusal(code, cause));
  }
  const anonymous = instance.call("verifyPinnedSpec", { target: api.url, specText: spec(many(1)) });
  await expect(anonymous).rejects.toMatchObject({ code: "unauthenticated" });
  expect(seen).toEqual([]);
});

test("a private target is refused, and an unproved host is not written to", async () => {
  const { verify, api } = await hosting({ ASSAY_ALLOW_HOSTS: "" });
  await expect(verify(many(1))).rejects.toMatchObject({ code: "refused-address" });
  expect(api.sockets).toEqual([]);

  const steps = [
    step("plain", "/", { method: "DELETE" }),
    step("variable", "/", { method: "{{method}}" }),
    step("override", "/", { headers: { "X-HTTP-Method-Override": "DELETE" } }),
    step("read", "/openapi.json"),
  ];
  const answer = await verify(steps, { target: "orchard.sample.test", variables: { method: "post" } });
  expect(answer).toMatchObject({ passed: false, verdict: "indeterminate", counts: { pass: 1, fail: 3 } });
  for (const failure of answer.failures)
    expect(failure).toMatchObject({ cause: "unsent", detail: expect.stringContaining("prove orchard.sample.test") });
});

test("rows are run, and however many fail the answer stays short", async () => {
  const { verify, state, seen } = await hosting();
  state.broken = true;
  const dataText = `\uFEFFsku;n\r\n${Array.from({ length: 200 }, (_, n) => `a${n};1\r\n`).join("")}`;
  const answer = await verify([step("read", "/broken/{{sku}}")], { dataText, concurrency: 4 });
  expect(answer).toMatchObject({ counts: { fail: 200 }, dataDigest: pin(dataText) });
  expect(answer.failures[1]).toMatchObject({ id: "read", row: 2 });
  expect(JSON.stringify(answer).length).toBeLessThan(6000);
  expect(new Set(seen.map(({ url }) => url)).size).toBe(200);
});

test("a host's allowance counts requests, a refused run costs none, and a workspace's counts runs", async () => {
  const { verify, seen, runtime, workspaceId } = await hosting({ ASSAY_HOST_REQUESTS_PER_MINUTE: "10" });
  await expect(verify(many(11))).rejects.toMatchObject(refusal("too-large", /may make 10/));
  await verify(many(7));
  await expect(verify(many(4))).rejects.toMatchObject(refusal("rate-limited", /10 requests a minute/));
  await verify(many(3));
  expect(seen).toHaveLength(10);
  await runtime.db.updateTable("rate_limits").set({ used: 30 }).where("key", "=", `suite run ${workspaceId}`).execute();
  await expect(verify(many(1))).rejects.toMatchObject(refusal("rate-limited", /run 30 suites/));
});

test("past its time or its evidence a run stops, cleans up, and does not pass", async () => {
  const { api, seen } = await hosting();
  const cleanup = step("tidy", "/tidy", { method: "DELETE", cleanup: true });
  const clearance = { target: api.url, secrets: {}, allow: [api.host], mostRequests: 500 };
  const run = (steps, seconds, timeoutSeconds) =>
    runHosted({ bytes: Buffer.from(spec([...steps, cleanup])), seed: 1, timeoutSeconds }, { ...clearance, seconds });

  const large = await run(many(30, "/big"), 120, 10);
  expect(large.result).toMatchObject({ passed: false, counts: { pass: 18, skipped: 13 } });
  expect(large.notes).toEqual([expect.stringContaining("32 MB")]);
  expect(seen.at(-1).url).toBe("/tidy");

  const slow = await run(many(100, "/hang"), 1, 0.02);
  expect(slow.result.counts.skipped).toBeGreaterThan(50);
  expect(slow.notes).toEqual([expect.stringContaining("0.5 seconds")]);
});
