import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { request as httpRequest } from "node:http";
import { expect } from "@playwright/test";
import { COMMAND } from "@/scripts/root.mjs";
import { notesContract, startCountedApi } from "./fixtures/counted-api";
import { LOOPBACK } from "./fixtures/providers";
import { CLIENTS, newKey, overHttp, overStdio } from "./journeys/agent";
import { useEffectTools } from "./journeys/effect-tools";
import { useOutcomeTools } from "./journeys/outcome-tools";
import { useSuiteTools, verifyLocally } from "./journeys/suite-tools";
import { json, test } from "./journeys/test";
import { type RunningServer, startServer } from "./support/server";

let server: RunningServer;
test.beforeAll(async () => {
  server = await startServer({ ASSAY_ALLOW_HOSTS: LOOPBACK });
});
test.afterAll(() => server.stop());

const specText = JSON.stringify(notesContract(120));

async function useKeylessTools({ call, client }, host) {
  const graded = await call("verify_domain", { target: host });
  expect(graded).toMatchObject({
    grade: expect.stringMatching(/^[A-F]/),
    score: expect.any(Number),
    operationCount: 1,
  });
  expect(await call("discover_domain", { target: host })).toMatchObject({
    contract: { url: `http://${host}/openapi.json` },
    mcp: null,
  });
  expect((await call("search_spec", { specText, query: "notes7", limit: 1 })).operations).toMatchObject([
    { path: "/notes7" },
  ]);
  const diff = await call("diff_specs", { old: { specText }, new: { specUrl: `http://${host}/openapi.json` } });
  expect(diff).toMatchObject({ breaking: true, counts: { breaking: 119 }, nextCursor: "10" });

  const { handle, scorecardId, result } = await call("score_api", { specText, detail: "full" });
  const pages = [];
  for (let uri = handle; uri; uri = pages.at(-1).next)
    pages.push(JSON.parse((await client.readResource({ uri })).contents[0].text));
  expect(pages.flatMap(({ operations = [] }) => operations)).toEqual(result.operations);
  expect(pages.flatMap(({ findings = [] }) => findings)).toHaveLength(
    result.checks.flatMap(({ findings }) => findings).length,
  );
  const { id, findingsPage } = (await call("get_scorecard", { scorecardId })).checks[0];
  expect((await call("get_scorecard", { scorecardId, page: findingsPage })).check.id).toBe(id);

  const prompt = await client.getPrompt({ name: "audit-api-for-ai-readiness", arguments: { target: host } });
  expect(prompt.messages[0].content.text).toContain(host);
  return { graded, verified: await call("verify_receipt", { receiptId: graded.scorecardId }) };
}

async function useAccountTools({ call }, api, receiver) {
  const origin = `http://${api.host}`;
  expect((await call("get_capabilities")).access).toBe("full");
  const credential = { origin, type: "bearer", secret: "token-0123456789" };
  const { id: credentialId } = await call("create_credential", { name: "notes", ...credential });
  await call("replace_credential", { credentialId, ...credential });
  expect((await call("list_credentials")).items).toHaveLength(1);
  const { id: channelId } = await call("create_channel", {
    name: "hook",
    type: "webhook",
    url: `http://${receiver}/hook`,
  });
  await call("test_channel", { channelId });
  expect((await call("list_deliveries", { channelId })).items).toHaveLength(1);
  expect((await call("list_channels", { fields: "name" })).items).toContainEqual({ name: "hook" });

  const definition = { name: "Notes", url: `${origin}/notes0`, every: "1h", credential: "notes" };
  expect((await call("try_monitor", definition)).reading.status).toBe("up");
  const { id: monitorId } = await call("create_monitor", definition);
  await call("update_monitor", { monitorId, expect: { status: 204 } });
  await call("run_monitor", { monitorId });
  api.notes = [1];
  const { receiptId } = await call("run_monitor", { monitorId });
  expect((await call("get_monitor", { monitorId })).status).toBe("down");
  expect((await call("list_runs", { monitorId })).items[0].receiptId).toBe(receiptId);
  await useSuiteTools(call, origin, monitorId);
  await call("list_changes", { monitorId });
  await call("get_history", { monitorId });
  expect((await call("get_usage")).byMonitor).toContainEqual(expect.objectContaining({ monitorId, name: "Notes" }));
  const { exchanges } = await call("get_receipt", { receiptId });
  await call("get_exchange", { receiptId, exchangeId: exchanges[0].id });
  expect((await call("get_receipt_result", { receiptId })).result.passed).toBe(false);
  expect((await call("verify_receipt", { receiptId })).verified).toBe(true);
  await call("list_receipts", { verdict: "fail" });
  await call("share_receipt", { receiptId, shared: true });
  const [{ id: incidentId }] = (await call("list_incidents", { status: "open", rule: "drift" })).items;
  await call("get_incident", { incidentId });
  await call("accept_incident", { incidentId });

  const { text } = await call("export_monitors", { format: "json" });
  expect((await call("apply_monitors", { ...JSON.parse(text), dryRun: true })).created).toEqual([]);
  await call("delete_monitor", { monitorId });
  expect((await call("list_monitors")).items).toEqual([]);
  await call("delete_credential", { credentialId });
  await call("delete_channel", { channelId });
}

for (const official of CLIENTS) {
  test(`the ${official.era} client calls every tool over HTTP`, async ({ serve }) => {
    const api = await startCountedApi();
    const agent = await overHttp(official, server.url, await newKey(server));
    const { graded, verified } = await useKeylessTools(agent, api.host);
    expect([graded.reportUrl, verified.verified]).toEqual([`${server.url}/r/${graded.receiptId}`, true]);
    await useAccountTools(agent, api, await serve({ "/hook": {} }));

    let token = "";
    const owned = await serve({}, (response) => response.end(token));
    const { id: hostId, proof } = await agent.call("add_host", { host: owned });
    token = proof.text;
    expect((await agent.call("prove_host", { hostId })).proved).toBe(true);
    await agent.call("update_host", { hostId, unlisted: false });
    expect((await agent.call("list_hosts")).items).toHaveLength(1);
    await agent.call("delete_host", { hostId });
    await useEffectTools(agent);
    await useOutcomeTools(agent);
    expect(agent.uncalled()).toEqual([]);
    api.close();
  });

  test(`the ${official.era} client runs the keyless tools over stdio with no server, and the rest through one`, async ({
    serve,
  }, info) => {
    const api = await startCountedApi();
    const alone = await overStdio(official);
    const { graded, verified } = await useKeylessTools(alone, api.host);
    expect([graded.receiptId, verified.signature.holds, verified.replay.holds]).toEqual([undefined, null, true]);
    await writeFile(info.outputPath("api.json"), specText);
    expect((await alone.call("score_api", { specPath: info.outputPath("api.json") })).operationCount).toBe(120);
    await verifyLocally(alone, api.host);
    expect(await alone.refusal("list_monitors")).toContain("ASSAY_API_KEY");
    await alone.client.close();

    await writeFile(info.outputPath("key"), `${await newKey(server)}\n`);
    const forwarding = await overStdio(official, { ASSAY_URL: server.url, ASSAY_API_KEY_FILE: info.outputPath("key") });
    await useAccountTools(forwarding, api, await serve({ "/hook": (response) => json(response, {}) }));
    await forwarding.client.close();
    api.close();
  });

  test(`the ${official.era} client is told what was wrong`, async () => {
    const { refusal, client, tools } = await overHttp(official, server.url);
    expect(await refusal("list_monitors")).toContain(`${server.url}/dashboard/keys`);
    const revoked = await overHttp(official, server.url, "not-a-key");
    expect(await revoked.refusal("list_monitors")).toContain("revoked");
    expect(await refusal("verify_domain", { target: 7 })).toContain("target");
    expect(await refusal("verify_domain", { target: "a.test", sead: 1 })).toContain('"sead"');
    expect(await refusal("score_api", { specPath: "package.json" })).toContain('"specPath"');
    expect(await refusal("diff_specs", { old: { specPath: "package.json" }, new: { specText } })).toContain("specPath");
    await expect(client.callTool({ name: "nope", arguments: {} })).rejects.toMatchObject({
      code: -32602,
      message: expect.stringContaining("nope"),
    });
    await expect(client.readResource({ uri: `readiness://${"0".repeat(32)}` })).rejects.toThrow(/no such/);

    const hinted = (hint) => tools.filter(({ annotations }) => annotations[hint]).map(({ name }) => name);
    expect(hinted("readOnlyHint").filter((name) => /^(create|update|delete|run|apply|try)_/.test(name))).toEqual([]);
    expect(hinted("destructiveHint")).toEqual(
      expect.arrayContaining(["delete_monitor", "update_monitor", "apply_monitors", "verify_pinned_spec"]),
    );
  });
}

test("a handle resolves on another instance of the same database, and a monitor's only for its workspace", async () => {
  const [modern] = CLIENTS;
  const other = await startServer({ ASSAY_DATA_DIR: server.dataDir });
  const [owner, stranger] = [
    await overHttp(modern, server.url, await newKey(server)),
    await overHttp(modern, other.url),
  ];
  const { handle } = await owner.call("score_api", { specText });
  expect(JSON.parse((await stranger.client.readResource({ uri: handle })).contents[0].text).page).toBe(1);

  const { id: monitorId } = await owner.call("create_monitor", { name: "Orchard", grade: "orchard.sample.test" });
  const { receiptId } = await owner.call("run_monitor", { monitorId });
  expect((await owner.call("get_scorecard", { scorecardId: receiptId })).grade).toBe("A+");
  expect(await stranger.refusal("get_scorecard", { scorecardId: receiptId })).toContain("not-found");
  expect(await stranger.refusal("verify_receipt", { receiptId })).toContain("not-found");
  await other.stop();
});

test("a malformed request, another Host and another Origin are turned down", async ({ request }) => {
  const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const list = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" });
  const post = (data, more = {}) =>
    request.post(`${server.url}/api/mcp`, { data: Buffer.from(data), headers: { ...headers, ...more } });
  expect((await (await post("{")).json()).error.code).toBe(-32700);
  expect((await (await post('{"id":1}')).json()).error.code).toBe(-32600);
  expect(await (await post('{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{}}')).text()).toMatch(
    /-32602.*name|name.*-32602/s,
  );
  expect([
    (await post(list, { origin: server.url })).status(),
    (await post(list, { origin: "https://elsewhere.example" })).status(),
  ]).toEqual([200, 403]);
  const left = async (data) => Number((await post(data)).headers()["ratelimit-remaining"]);
  const before = await left(list);
  await post(JSON.stringify([1, 2, 3, 4, 5].map((id) => ({ jsonrpc: "2.0", id, method: "ping" }))));
  const after = await left(list);
  // The minute may have turned in between.
  expect(after > before || before - after === 6).toBe(true);
  const rebound = await new Promise((resolve) =>
    httpRequest(
      `${server.url}/api/mcp`,
      { method: "POST", headers: { ...headers, host: "elsewhere.example" } },
      (response) => resolve(response.resume().statusCode),
    ).end(list),
  );
  expect(rebound).toBe(403);
});

test("assay mcp exits when its host goes, though a call is waiting on a slow target", async ({ serve }) => {
  const child = spawn(process.execPath, [COMMAND, "mcp"], { stdio: ["pipe", "ignore", "inherit"] });
  const host = await serve({}, () => child.stdin.end());
  const params = { name: "score_api", arguments: { specUrl: `http://${host}/slow.json` } };
  child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\n`);
  try {
    expect(await once(child, "exit", { signal: AbortSignal.timeout(20_000) })).toEqual([0, null]);
  } finally {
    child.kill();
  }
});
