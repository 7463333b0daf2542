import { text } from "node:stream/consumers";
import { expect, it, vi } from "vitest";
import { GITHUB_TOKEN } from "@/e2e/fixtures/github-issues";
import { allRows } from "@/e2e/support/accounts";
import { runCli } from "@/e2e/support/cli";
import { gitHubForTest } from "@/e2e/support/effects";
import { testInstance } from "@/e2e/support/runtime";
import { receiptPieces } from "../receipts/download";

async function setUp(now = undefined) {
  const instance = await testInstance({}, now);
  const github = await gitHubForTest();
  const shop = github.repository("acme/shop");
  const scope = { adapter: "github", url: github.api, repositories: ["acme/shop"], secret: GITHUB_TOKEN };
  async function agent() {
    const workspace = await instance.workspace();
    const connection = await workspace.call("createConnection", { name: "GitHub", ...scope });
    const contract = { connection_id: connection.id, repository: "acme/shop", correlation_key: "refund-1" };
    const register = (more = {}) =>
      workspace.call("registerContract", { ...contract, expected: { title: "Refund" }, idempotency_key: "r", ...more });
    const verify = ({ id }, idempotency_key) => workspace.call("verifyEffect", { id, idempotency_key });
    return { ...workspace, connection, register, verify };
  }
  const write = ({ marker }, more = {}) => shop.add({ title: "Refund", body: marker, ...more });
  return { instance, github, scope, write, agent, ...(await agent()) };
}

it("gives a used key its first result, a new key a fresh one, and a private receipt that replays", async () => {
  const { instance, github, write, register, verify, call, actor } = await setUp();
  const contract = await register();
  const first = await verify(contract, "1");
  write(contract);
  expect([first.verdict, await verify(contract, "1"), github.requests.length]).toEqual(["indeterminate", first, 1]);
  const second = await verify(contract, "2");
  expect([second.verdict, await call("getVerification", { id: second.id })]).toEqual(["verified", second]);
  // Neither the indeterminate one nor a repeat is charged.
  await verify(contract, "2");
  expect((await call("getUsage")).byKind).toEqual([{ kind: "effect", runs: 1, micros: 200 }]);
  expect((await call("listContracts", { search: "REFUND" })).items).toMatchObject([{ verdict: "verified" }]);
  expect((await call("listReceipts", { kind: "effect", verdict: "pass" })).items).toMatchObject([
    { receiptId: second.receiptId, shared: false },
  ]);
  await expect(instance.call("getReceipt", { receiptId: second.receiptId })).rejects.toMatchObject({
    code: "not-found",
  });

  const context = { runtime: instance.runtime, caller: { address: "", actor } };
  const receipt = await text(await receiptPieces(context, second.receiptId));
  github.close();
  const { stdout } = await runCli(["rejudge", "-", "--format", "json"], { input: receipt });
  expect(JSON.parse(stdout)).toMatchObject({ digests: { holds: true }, replay: { holds: true } });
  expect(receipt + JSON.stringify([await allRows(instance.runtime), await call("listConnections")])).not.toContain(
    GITHUB_TOKEN,
  );
});

it("never changes a contract, and keeps it within the connection's scope", async () => {
  const { register, call, github } = await setUp();
  const expected = { title: "Refund", state: "open" };
  const [first, ...rest] = await Promise.all([1, 2, 3].map(() => register({ expected })));
  const again = await register({ repository: "ACME/Shop", expected: { state: "open", title: "Refund" } });
  expect([...rest, again]).toEqual([first, first, first]);
  for (const [more, code, cause] of [
    [{ expected: { title: "Other" } }, "conflict", "expected"],
    [{ expected, correlation_key: "other" }, "conflict", "correlation_key"],
    [{ repository: "acme/shop2" }, "forbidden", "scope"],
    [{ repository: "acme/shop/../payroll" }, "bad-input", "repository"],
    [{ repository: undefined }, "bad-input", "repository"],
    [{ expected: { labels: ["a"] } }, "bad-input", '"labels"'],
  ])
    await expect(register(more)).rejects.toMatchObject({ code, message: expect.stringContaining(cause) });
  expect([(await call("listContracts")).items.length, github.requests]).toEqual([1, []]);
});

it("gives two workspaces two markers, and an agent that starts over days later its first", async () => {
  let ageMs = 72 * 3_600_000;
  const { register, verify, write, agent } = await setUp(() => new Date(Date.now() - ageMs));
  const contract = await register();
  write(contract, { ageMs });
  ageMs = 0;
  const stranger = await agent();
  expect((await stranger.verify(await stranger.register(), "1")).reason).toBe("none-found");
  const restarted = await register({ idempotency_key: "after a crash" });
  write(restarted);
  expect((await verify(restarted, "1")).reason).toBe("several");
});

it("scans once for concurrent calls to two servers", async () => {
  const { instance, github, register, actor } = await setUp();
  const other = await testInstance(instance.variables);
  const input = { id: (await register()).id, idempotency_key: "1" };
  const answers = await Promise.all(
    Array.from({ length: 24 }, (_, n) => (n % 2 ? instance : other).callAs(actor, "verifyEffect", input)),
  );
  expect([new Set(answers.map((answer) => JSON.stringify(answer))).size, github.requests.length]).toEqual([1, 1]);
});

it("takes over from a server that stopped mid-scan, whose late result is dropped", async () => {
  const { instance, github, register, verify, write, actor, call } = await setUp();
  const contract = await register();
  let wake: (reply: object) => void;
  github.before = () => new Promise((resolve) => (wake = resolve));
  const stalled = verify(contract, "1");
  await vi.waitUntil(() => wake);
  github.before = undefined;
  write(contract);
  await instance.runtime.db
    .updateTable("effect_verifications")
    .set({ claimed_until: new Date(0) })
    .execute();
  const other = await testInstance(instance.variables);
  const taken = await other.callAs(actor, "verifyEffect", { id: contract.id, idempotency_key: "1" });
  wake({ status: 200, body: [] });
  expect([taken.verdict, await stalled]).toEqual(["verified", taken]);
  expect((await call("listReceipts")).items).toHaveLength(1);
});

it("keeps results when a connection goes, and opens no secret for another scope", async () => {
  const { instance, register, verify, call, connection, github } = await setUp();
  const contract = await register();
  const first = await verify(contract, "1");
  const source = JSON.stringify({ adapter: "github", url: `${github.api}/other`, repositories: ["acme/shop"] });
  await instance.runtime.db.updateTable("effect_connections").set({ source }).execute();
  await expect(verify(contract, "2")).rejects.toThrow(/cannot be opened/);
  await call("deleteConnection", { connectionId: connection.id });
  await expect(verify(contract, "2")).rejects.toThrow(/was deleted/);
  expect([await verify(contract, "1"), github.requests.length]).toEqual([first, 1]);
});

it("refuses a connection that is not sound, and a simulated write to a real one", async () => {
  const { call, scope, connection, github } = await setUp();
  const list = { adapter: "http", url: `${github.api}/orders`, markerField: "note" };
  for (const [input, cause] of [
    [{ ...scope, name: "GitHub" }, "already has"],
    [{ ...scope, repositories: undefined }, "needs repositories"],
    [{ ...scope, markerField: "body" }, "has no markerField"],
    [{ ...scope, secret: "abc" }, "too short"],
    [{ ...list, markerField: undefined }, "needs markerField"],
    [{ ...list, markerField: "$.note" }, "must be dotted"],
    [{ ...list, url: `${list.url}?api_key=0123456789abcdef` }, "give it as the secret"],
    [{ ...list, url: "ftp://127.0.0.1/orders" }, "http or https"],
  ])
    await expect(call("createConnection", { name: "new", ...input })).rejects.toThrow(cause);
  await expect(call("simulateFixtureWrite", { connectionId: connection.id, title: "a", body: "" })).rejects.toThrow(
    "never writes",
  );

  const { id } = await call("createConnection", { name: "orders", ...list, header: "X-Key", secret: "key-0123456789" });
  const contract = { connection_id: id, correlation_key: "k", idempotency_key: "k" };
  await expect(call("registerContract", { ...contract, expected: { id: 2 ** 60 } })).rejects.toThrow("as text");
  await expect(call("registerContract", { ...contract, expected: { "lines[0]": null } })).rejects.toThrow("be dotted");
  await call("verifyEffect", {
    id: (await call("registerContract", { ...contract, expected: {} })).id,
    idempotency_key: "1",
  });
  expect(github.requests).toMatchObject([{ headers: { "x-key": "key-0123456789" } }]);
});
