import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { monitoring } from "@/e2e/support/monitors";
import { testInstance } from "@/e2e/support/runtime";
import { site } from "@/e2e/support/transport";
import { runSlots } from "../monitor-runs/run-slots";
import { runPermissions } from "../monitors/run-permissions";

const secret = "cl1ent s3cr3t:+/";

/** A stand-in provider, as in RFC 6749 section 4.4, whose API takes only the latest token. */
async function setUp(settings = {}) {
  const provider = { grants: [], valid: "", fail: undefined };
  const { url: tokenUrl } = await site(async (request, response) => {
    const form = Object.fromEntries(new URLSearchParams(await text(request)));
    if (provider.fail) return provider.fail(response);
    provider.valid = `access-t0ken-${provider.grants.push({ ...form, basic: request.headers.authorization })}`;
    response.end(JSON.stringify({ access_token: provider.valid, token_type: "Bearer", expires_in: 3600 }));
  });
  const api = await site(({ headers: { authorization } }, response) =>
    response.writeHead(authorization === `Bearer ${provider.valid}` ? 200 : 401).end(authorization),
  );
  const workspace = await monitoring();
  const { call, runtime, wait } = workspace;
  const credential = { name: "sso", origin: api.url, type: "oauth", tokenUrl, clientId: "me", secret, ...settings };
  await call("createCredential", credential);
  const monitor = { url: api.url, credential: "sso" };
  const { id } = await call("createMonitor", { name: "a", ...monitor });
  async function runAfter(seconds) {
    wait(seconds);
    await runSlots(runtime, [id]);
    return (await call("getMonitor", { monitorId: id })).lastRun;
  }
  return { ...workspace, provider, monitor, runAfter };
}

test.each([
  [{ scope: "read" }, { scope: "read", basic: `Basic ${btoa("me:cl1ent+s3cr3t%3A%2B%2F")}` }],
  [
    { clientAuthentication: "body", audience: "orders" },
    { client_id: "me", client_secret: secret, audience: "orders" },
  ],
])("asks for a token with %j, and keeps it out of the reply", async (settings, grant) => {
  const { call, monitor, provider } = await setUp(settings);
  expect((await call("tryMonitor", monitor)).reply).toMatchObject({ status: 200, body: "[secret:authorization]" });
  expect(provider.grants).toEqual([{ grant_type: "client_credentials", ...grant }]);
});

test("runs in two processes share one fetch", async () => {
  const { runtime, instance, provider } = await setUp();
  const runtimes = [runtime, (await testInstance(instance.variables)).runtime];
  const [row] = await runtime.db.selectFrom("monitors").selectAll().execute();
  const all = await Promise.all(Array.from({ length: 10 }, (_, n) => runPermissions(runtimes[n % 2], [row])));
  expect(all.map((each) => each.get(row.id).headers.authorization)).toEqual(Array(10).fill("Bearer access-t0ken-1"));
  expect(provider.grants).toHaveLength(1);
});

test("a token is kept, renewed before it ends, and replaced after the API turns it away", async () => {
  const { provider, runAfter } = await setUp();
  const after = async (seconds) => `${(await runAfter(seconds)).status} ${provider.grants.length}`;
  expect([await after(0), await after(3000), await after(500)]).toEqual(["up 1", "up 1", "up 2"]);
  provider.valid = "revoked";
  expect([await after(300), await after(300), await after(300)]).toEqual(["down 2", "up 3", "up 3"]);
});

test("a provider's failure is told without its words, is followed nowhere, and is not remembered", async () => {
  const { provider, runAfter, call, monitor } = await setUp({ clientAuthentication: "body" });
  provider.fail = (response) =>
    response.writeHead(401).end(JSON.stringify({ error: "invalid_client", error_description: secret }));
  const { summary } = await runAfter(0);
  expect(summary).toMatch(/"sso" got no token: 127.0.0.1:\d+ answered 401 \(invalid_client\)\./);
  expect(summary).not.toContain("s3cr3t");

  const elsewhere = await site();
  provider.fail = (response) => response.writeHead(307, { location: elsewhere.url }).end();
  await expect(call("tryMonitor", monitor)).rejects.toThrow(/answered 307/);
  expect(elsewhere.sockets).toEqual([]);
  provider.fail = undefined;
  expect((await runAfter(300)).status).toBe("up");
});
