import { decodePaymentResponseHeader, wrapFetchWithPayment } from "@x402/fetch";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { NETWORK, newAccount, startChain } from "@/e2e/fixtures/chain";
import { startFacilitator } from "@/e2e/fixtures/facilitator";
import { LOOPBACK, startProviders } from "@/e2e/fixtures/providers";
import { paying, posting, termsOf } from "@/e2e/support/payments";
import { testInstance } from "@/e2e/support/runtime";
import { FREE_RUNS_PER_HOUR, PRICES } from "@/lib/prices";
import { countFreeRuns } from "../../billing/ledger/free-runs";
import { handleRest } from "../../rest/handler";
import { agentsJson, llmsTxt } from "../../rest/surfaces";
import { shareRuntime } from "../../runtime/request-context";
import { resolvePayments } from "./resolve-payments";

const PRICE = PRICES.outcome.micros;

let chain: Awaited<ReturnType<typeof startChain>>;
beforeAll(async () => {
  chain = await startChain();
});
afterAll(() => chain.stop());

const fetchHere = (...request) => handleRest(new Request(...request));
const drop = () => Promise.reject(new Error("dropped"));

async function stage(settings = {}) {
  const [facilitator, stand, wallet] = [
    await startFacilitator(chain),
    await startProviders(["5", "5"]),
    await chain.wallet(),
  ];
  onTestFinished(facilitator.close);
  onTestFinished(stand.close);
  const clock = { aheadMs: 0 };
  const variables = { ASSAY_ALLOW_HOSTS: LOOPBACK, ASSAY_LOG_LEVEL: "silent", ...facilitator.settings, ...settings };
  const instance = await testInstance(variables, () => new Date(Date.now() + clock.aheadMs));
  const { runtime } = instance;
  shareRuntime(runtime);
  const base = `${runtime.settings.url}/api/v1`;
  const request = { providers: stand.providers };
  const post = (headers = {}, body = request) => fetchHere(`${base}/outcomes`, posting(body, headers));
  const records = () => runtime.db.selectFrom("payments").selectAll().orderBy("created_at").execute();
  return {
    ...{ ...facilitator, ...stand, wallet, instance, runtime, clock, base, request, post, records },
    pay: (path, body, headers = {}) =>
      wrapFetchWithPayment(fetchHere, wallet.x402)(base + path, posting(body, headers)),
    async sign(changes = {}) {
      const terms = termsOf(await post());
      return wallet.x402.createPaymentPayload({ ...terms, accepts: [{ ...terms.accepts[0], ...changes }] });
    },
    balances: async () => [await wallet.balance(), await chain.balanceOf(facilitator.payee)],
    isReadable: (receiptId) => instance.call("getReceipt", { receiptId }).then(Boolean, () => false),
  };
}

const [UNMOVED, PAID] = [
  [1000, 0],
  [1000 - PRICE, PRICE],
];

const said = async (response) => `${response.status} ${(await response.json()).detail}`;

it("offers only what the deployment has, before anything is read or run", async () => {
  const { runtime } = await testInstance();
  shareRuntime(runtime);
  const { url } = runtime.settings;
  const response = await fetchHere(`${url}/api/v1/outcomes`, { method: "POST", body: "{" });
  const offer = await response.json();
  expect([response.status, response.headers.has("payment-required")]).toEqual([402, false]);
  expect(offer).toMatchObject({ type: "OFFER", price: { amount: PRICE / 1e6 }, alternatives: [{ id: "sign-up" }] });
  const { probe, offers } = agentsJson(url, runtime).monetization;
  expect(await (await fetchHere(probe.url)).json()).toEqual(offer);
  expect(JSON.stringify(offers)).not.toContain("x402");
  expect(llmsTxt(url, runtime)).toContain("takes no x402");
  for (const [path, init, status] of [
    ["/outcomes", posting({}, { authorization: "Bearer wrong" }), 401],
    ["/outcomes", posting({}, { "payment-signature": "e30=" }), 402],
    ["/verify-pinned-spec", posting({}), 402],
    ["/monitors", posting({}), 401],
    ["/score-api", posting({}), 400],
    ["/offer?operation=verifyPinnedSpec", {}, 402],
    ["/offer?operation=scoreApi", {}, 400],
    ["/offer", posting({}), 405],
  ])
    expect((await fetchHere(`${url}/api/v1${path}`, init)).status, path).toBe(status);
});

it("moves balances once for VERIFIED, however the payment is repeated, and never for UNVERIFIED", async () => {
  const { pay, post, sign, request, requests, replies, balances, calls, records, isReadable } = await stage();
  const payment = await sign();
  const racing = await Promise.all([1, 2, 3].map(() => post(paying(payment))));
  const { authorization, signature } = payment.payload;
  const respelt = { signature, authorization: { ...authorization, from: authorization.from.toLowerCase() } };
  const again = await post(paying({ ...payment, payload: respelt }));
  const answer = await again.json();
  expect(answer).toMatchObject({ verdict: "VERIFIED", result: 5 });
  for (const response of racing) expect(await response.json()).toEqual(answer);
  expect(await said(await post(paying(payment), { ...request, goal: "Another" }))).toMatch(/^409 .*another request/);
  expect((await post(paying({ ...payment, payload: { authorization, signature: "0x00" } }))).status).toBe(409);
  expect([await balances(), calls.settle, requests.length]).toEqual([PAID, 1, 2]);
  const { transaction } = decodePaymentResponseHeader(again.headers.get("payment-response"));
  expect((await chain.client.getTransactionReceipt({ hash: transaction })).status).toBe("success");
  expect(await records()).toMatchObject([{ state: "settled", transaction, receipt_id: answer.receiptId }]);
  expect(await isReadable(answer.receiptId)).toBe(true);

  replies[1] = "6";
  const free = await pay("/outcomes", request);
  const { verdict, receiptId } = await free.json();
  expect([verdict, free.headers.has("payment-response"), await isReadable(receiptId)]).toEqual([
    "UNVERIFIED",
    false,
    true,
  ]);
  expect([await balances(), calls.settle]).toEqual([PAID, 1]);
});

it("charges once for an Idempotency-Key, though the client signs anew", async () => {
  const { pay, request, balances } = await stage();
  const ask = async () => (await pay("/outcomes", request, { "idempotency-key": "once" })).json();
  expect(await ask()).toEqual(await ask());
  expect(await balances()).toEqual(PAID);
});

it("runs nothing for a payment that is not good, and lets a refused request's payment be used again", async () => {
  const { post, sign, request, requests, balances, faults, records, wallet } = await stage();
  const good = await sign();
  const forged = { ...good, payload: { ...good.payload, signature: (await sign()).payload.signature } };
  for (const [headers, cause] of [
    [{ "payment-signature": "%" }, "not an x402 version 2"],
    [paying({ ...good, x402Version: 1 }), "x402Version"],
    [paying(await sign({ amount: `${PRICE + 1}` })), `exactly ${PRICE}`],
    [paying(await sign({ payTo: newAccount().address })), "go to"],
    [paying(await sign({ maxTimeoutSeconds: 10 })), "stay valid"],
    [paying({ ...good, accepted: { ...good.accepted, network: "eip155:5" } }), NETWORK],
    [paying(forged), "signature"],
  ]) {
    const response = await post(headers);
    expect([response.status, termsOf(response).error]).toEqual([402, expect.stringContaining(cause)]);
  }
  await chain.setBalance(wallet.address, PRICE - 1);
  expect(await said(await post(paying(good)))).toMatch(/^402 .*insufficient/);
  await chain.setBalance(wallet.address, 1000);
  faults.verify = drop;
  expect(await said(await post(paying(good)))).toMatch(/^503 .*nothing was run/);
  faults.verify = undefined;
  expect(await said(await post(paying(good), { providers: [{ name: "own" }, request.providers[0]] }))).toMatch(
    /^400 .*API key/,
  );
  expect((await post(paying(good), { ...request, maxChargeUsd: 0 })).status).toBe(403);
  expect([requests, await records(), await balances()]).toEqual([[], [], UNMOVED]);
  expect([(await post(paying(good))).status, await balances()]).toEqual([200, PAID]);
});

it("caps a payer's free runs, and charges nothing for a fault of its own", async () => {
  const { pay, request, replies, runtime, wallet, balances, calls, clock } = await stage();
  // Not across the turn of an hour.
  if (Date.now() % 3_600_000 > 3_540_000) clock.aheadMs = 60_000;
  const payer = `x402 ${wallet.address.toLowerCase()}`;
  await countFreeRuns(runtime.db, Array(FREE_RUNS_PER_HOUR.other - 2).fill(payer), runtime.now());
  const { signer } = runtime;
  runtime.signer = drop;
  expect((await pay("/outcomes", request)).status).toBe(503);
  runtime.signer = signer;
  replies[0] = "6";
  expect([(await pay("/outcomes", request)).status, (await pay("/outcomes", request)).status]).toEqual([200, 429]);
  expect([await balances(), calls.settle]).toEqual([UNMOVED, 0]);
});

it("withholds the result and its receipt when settlement fails", async () => {
  const { post, sign, faults, wallet, records, isReadable, calls, runtime, payee } = await stage();
  faults.settle = (real) => chain.setBalance(wallet.address, 0).then(real);
  const headers = paying(await sign());
  for (const response of [await post(headers), await post(headers)]) {
    expect(decodePaymentResponseHeader(response.headers.get("payment-response")).success).toBe(false);
    expect([response.status, await response.text()]).toEqual([402, expect.not.stringMatching(/VERIFIED|receiptId/)]);
  }
  await resolvePayments(runtime);
  const [{ state, receipt_id }] = await records();
  expect([state, await isReadable(receipt_id), calls.settle, await chain.balanceOf(payee)]).toEqual([
    "failed",
    false,
    1,
    0,
  ]);
});

it("believes the chain over a facilitator that reports a failure after the transfer", async () => {
  const { pay, request, faults, balances } = await stage();
  faults.settle = async (real) => ({ ...(await real()), success: false, errorReason: "transaction_failed" });
  expect([(await pay("/outcomes", request)).status, await balances()]).toEqual([200, PAID]);
});

it("hands a stalled run's payment to a retry, and the stalled run then settles nothing", async () => {
  const { post, sign, runtime, balances, calls } = await stage();
  const headers = paying(await sign());
  const { signer } = runtime;
  let retried: Response;
  runtime.signer = async () => {
    runtime.signer = signer;
    await runtime.db.updateTable("payments").set({ busy_until: null }).execute();
    retried = await post(headers);
    return signer();
  };
  expect([(await post(headers)).status, retried.status, calls.settle, await balances()]).toEqual([503, 200, 1, PAID]);
});

it("is not paid by another transfer that spends the same nonce", async () => {
  const { post, sign, faults, wallet, records, isReadable } = await stage();
  const payment = await sign();
  faults.settle = () =>
    chain.transfer(wallet.signer, { ...payment.payload.authorization, to: wallet.address }).then(drop);
  expect(await said(await post(paying(payment)))).toMatch(/^402 .*another transfer/);
  expect(await isReadable((await records())[0].receipt_id)).toBe(false);
});

it("sells a suite that only reads, and has nothing of a workspace's", async () => {
  const { pay, providers, requests, balances } = await stage();
  const step = (method, more) => ({
    id: method,
    kind: "endpoint",
    method,
    path: "/",
    expect: { status: 200 },
    ...more,
  });
  const run = (requirements, more) =>
    pay("/verify-pinned-spec", {
      target: providers[0].url,
      specText: JSON.stringify({ $type: "PinnedSpec", name: "A", version: "1", requirements }),
      ...more,
    });
  for (const response of [
    await run([step("GET")], { credential: "key" }),
    await run([], { specText: undefined, suite: "a".repeat(64) }),
    await run([step("GET", { headers: { "x-key": "{{env.KEY}}" } })]),
  ])
    expect(await said(response)).toMatch(/^400 .*needs an API key/);
  expect(await (await run([step("POST")])).json()).toMatchObject({ verdict: "indeterminate" });
  expect([requests, await balances()]).toEqual([[], UNMOVED]);
  expect(await (await run([step("GET")])).json()).toMatchObject({ passed: true, signed: true });
  expect(await balances()).toEqual([1000 - PRICES.suite.micros, PRICES.suite.micros]);
});

describe.each([
  ["the chain", {}],
  ["the facilitator", { X402_RPC_URL: "" }],
])("a settlement with no answer, by the word of %s", (_source, settings) => {
  async function unanswered() {
    const staged = await stage(settings);
    const { post, sign, faults, records, isReadable } = staged;
    let land: () => Promise<unknown>;
    faults.settle = (real) => {
      land = real;
      return drop();
    };
    const headers = paying(await sign());
    expect(await said(await post(headers))).toMatch(/^503 .*do not sign another/);
    faults.settle = undefined;
    const [{ state, receipt_id }] = await records();
    expect([state, await isReadable(receipt_id)]).toEqual(["unknown", false]);
    return { ...staged, land, headers, receiptId: receipt_id };
  }

  it("is found paid when it lands late", async () => {
    const { land, runtime, post, headers, receiptId, isReadable, balances, calls } = await unanswered();
    await resolvePayments(runtime);
    expect([await isReadable(receiptId), await balances()]).toEqual([false, UNMOVED]);
    await land();
    await resolvePayments(runtime);
    expect(await isReadable(receiptId)).toBe(true);
    expect([(await (await post(headers)).json()).receiptId, calls.settle, await balances()]).toEqual([
      receiptId,
      1,
      PAID,
    ]);
  });

  it("is completed by its payer's retry, with no second run", async () => {
    const { post, headers, receiptId, balances, requests } = await unanswered();
    expect([(await (await post(headers)).json()).receiptId, requests.length, await balances()]).toEqual([
      receiptId,
      2,
      PAID,
    ]);
  });

  it("has failed once it expires unspent", async () => {
    const { runtime, clock, post, headers, receiptId, isReadable, balances } = await unanswered();
    const id = await chain.client.snapshot();
    onTestFinished(async () => {
      await chain.client.revert({ id });
    });
    clock.aheadMs = 250_000;
    await resolvePayments(runtime);
    clock.aheadMs = 310_000;
    await chain.client.increaseTime({ seconds: 310 });
    await chain.client.mine({ blocks: 1 });
    await resolvePayments(runtime);
    expect(await said(await post(headers))).toMatch(/^402 .*expired unspent/);
    expect([await isReadable(receiptId), await balances()]).toEqual([false, UNMOVED]);
  });
});
