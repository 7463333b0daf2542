import { expect, it, onTestFinished } from "vitest";
import { standingsOf } from "@/e2e/fixtures/outcome";
import { LOOPBACK, startProviders } from "@/e2e/fixtures/providers";
import { allRows } from "@/e2e/support/accounts";
import { testInstance } from "@/e2e/support/runtime";
import { createTransport } from "../../core/transport/transport";

async function stage(replies, settings = {}) {
  const stand = await startProviders(replies);
  onTestFinished(stand.close);
  const instance = await testInstance({ ASSAY_ALLOW_HOSTS: LOOPBACK, ...settings });
  return { ...stand, instance, ...(await instance.workspace({ plan: "pro" })) };
}

const SECRET = "token-0123456789";

async function register(call, { url }) {
  const { id } = await call("createCredential", {
    name: "key",
    origin: new URL(url).origin,
    type: "bearer",
    secret: SECRET,
  });
  await call("createPrivateProvider", {
    name: "own",
    url: `${url}?account=acct-4711`,
    credential: "key",
    resultPath: "v",
  });
  return id;
}

it("calls a private provider with its credential, and keeps a private receipt that can be found", async () => {
  const { providers, requests, instance, call } = await stage([`{"v":5,"by":"${SECRET}"}`, "5"]);
  const credentialId = await register(call, providers[0]);
  const request = { goal: "Parcel price", providers: [{ name: "own", query: { kg: 2 } }, providers[1]] };
  const { receiptId, receiptUrl: _url, ...result } = await call("resolveVerifiedOutcome", request);
  expect(result).toMatchObject({ verdict: "VERIFIED", result: 5 });
  expect(requests).toContainEqual({ name: "a", url: "/?account=acct-4711&kg=2", authorization: `Bearer ${SECRET}` });
  expect(requests).toContainEqual({ name: "b", url: "/", authorization: undefined });
  expect(await call("getReceiptResult", { receiptId })).toEqual({ kind: "outcome", result });
  expect((await call("listReceipts", { search: "parcel own" })).items).toMatchObject([{ receiptId, verdict: "pass" }]);
  await expect(instance.call("getReceipt", { receiptId })).rejects.toMatchObject({ code: "not-found" });

  const shown = [
    await call("listPrivateProviders"),
    await call("getExchange", { receiptId, exchangeId: "provider:own" }),
  ];
  expect(JSON.stringify([shown, await allRows(instance.runtime)])).not.toMatch(/acct-4711|token-0123/);

  const beside = { providers: [{ name: "own" }, providers[0]] };
  await expect(call("resolveVerifiedOutcome", beside)).rejects.toThrow("not independent");
  await expect(call("createPrivateProvider", { ...providers[1], credential: "key" })).rejects.toThrow("never sent");
  const moved = { credentialId, origin: new URL(providers[1].url).origin, type: "bearer", secret: SECRET };
  await expect(call("replaceCredential", moved)).rejects.toThrow('used by the private provider "own"');
  await expect(call("deleteCredential", { credentialId })).rejects.toThrow('used by the private provider "own"');
  await call("deletePrivateProvider", { providerId: shown[0].items[0].id });
  await call("deleteCredential", { credentialId });
});

it("refuses a private address before any call, and limits the calls to one host", async () => {
  const settings = { ASSAY_ALLOW_HOSTS: "127.0.0.1,127.0.0.2", ASSAY_HOST_REQUESTS_PER_MINUTE: "1" };
  const { providers, requests, call } = await stage(["1", "1", "1"], settings);
  await expect(call("resolveVerifiedOutcome", { providers })).rejects.toMatchObject({ code: "refused-address" });
  await expect(call("createMonitor", { name: "m", outcome: { providers } })).rejects.toMatchObject({
    code: "refused-address",
  });
  expect(requests).toEqual([]);
  const ask = () => call("resolveVerifiedOutcome", { providers: providers.slice(0, 2) });
  await ask();
  await expect(ask()).rejects.toMatchObject({ code: "rate-limited" });
});

it("is a monitor, with its value and agreement in its history", async () => {
  const { providers, replies, call } = await stage(['{"v":1.5}', "1.5", "1.5"]);
  await register(call, providers[0]);
  const outcome = { providers: [{ name: "own" }, ...providers.slice(1)], constraints: { minimum_agreement: 3 } };
  const { id: monitorId, kind } = await call("createMonitor", { name: "Rate", outcome });
  const { receiptId } = await call("runMonitor", { monitorId });
  replies[2] = "9";
  await call("runMonitor", { monitorId });
  expect((await call("getHistory", { monitorId })).points).toMatchObject([
    { up: 1, outcome: { value: 1.5, agreeing: 3, required: 3, providers: 3 } },
    { down: 1, outcome: { value: null, agreeing: 2 } },
  ]);
  expect((await call("getMonitor", { monitorId })).lastRun.summary).toBe(
    "Only 2 of 3 providers agree, and 3 must (c: Outlier).",
  );
  expect([kind, (await call("verifyReceipt", { receiptId })).verified]).toEqual(["outcome", true]);

  const misspelt = { providers: [{ name: "onw" }, providers[1]] };
  await expect(call("createMonitor", { name: "Misspelt", outcome: misspelt })).rejects.toThrow("no private provider");
  const keyed = { providers: providers.map((each) => ({ ...each, query: { api_key: SECRET } })) };
  await expect(call("createMonitor", { name: "Keyed", outcome: keyed })).rejects.toThrow("has a key in its query");
});

it("runs the demos with no key and no network", async () => {
  const { runtime, call } = await testInstance({ ASSAY_ALLOW_HOSTS: "" });
  const lookedUp = [];
  const offline = createTransport({ resolve: async (name) => lookedUp.push(name) && [] });
  onTestFinished(offline.close);
  runtime.transport = offline;

  const { outcome, readBack, receiptId } = await call("runOutcomeDemo", { demo: "fixture" });
  expect(outcome).toMatchObject({ verdict: "VERIFIED", result: 12.45, provider: "birch", fixture: true });
  expect(standingsOf(outcome)).toEqual(["agreed", "chosen", "schema-mismatch", "http-error"]);
  expect(Object.values(readBack).map(({ holds }) => holds)).toEqual([true, true, true]);
  expect([(await call("getReceipt", { receiptId })).visibility, lookedUp]).toEqual(["public", []]);

  const live = () => call("runOutcomeDemo", { demo: "live" });
  const answers = [await live(), ...(await Promise.all(Array.from({ length: 8 }, live)))];
  expect([answers[0].outcome.verdict, ...standingsOf(answers[0].outcome)]).toEqual([
    "UNVERIFIED",
    ...Array(3).fill("http-error"),
  ]);
  expect([new Set(answers.map((each) => each.receiptId)).size, lookedUp.length]).toEqual([1, 3]);
  await expect(live()).rejects.toMatchObject({ code: "rate-limited" });
});
