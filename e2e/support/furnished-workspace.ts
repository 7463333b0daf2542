import { grantLink } from "@/server/services/accounts/operator";
import { hashPassword } from "@/server/services/accounts/passwords";
import { setPlan } from "@/server/services/accounts/set-plan";
import { readExchanges } from "@/server/services/receipts/read";
import { EXAMPLE_SPEC } from "@/server/services/suites/declaration";
import { type accountsInstance, tokenIn } from "./accounts";
import { site } from "./transport";

/** In the name of everything that the workspace holds. */
export const MARK = "victim";

const CONTRACT = {
  openapi: "3.1.0",
  info: { title: MARK, version: "1" },
  paths: { "/things": { get: { responses: { 200: { description: "Things" } } } } },
};

/** A workspace with one of everything, each made by the real use case. */
export async function furnishedWorkspace(instance: Awaited<ReturnType<typeof accountsInstance>>) {
  const { runtime, person, join, invite } = instance;
  const { url } = await site((request, response) => {
    const status = { "/openapi.json": 200, "/things": 200, "/hook-secret": 200, "/down": 500 }[request.url] ?? 404;
    response.writeHead(status, { "content-type": "application/json" });
    response.end(JSON.stringify(request.url === "/openapi.json" ? CONTRACT : { from: MARK }));
  });
  const owner = await person();
  const { call, workspaceId, userId } = owner;
  const password = "the owner's password";
  const password_hash = await hashPassword(password);
  await runtime.db.updateTable("users").set({ password_hash, confirmed_at: null }).where("id", "=", userId).execute();
  await setPlan(runtime, workspaceId, "pro");
  await call("renameWorkspace", { name: MARK });

  const [member, leaver, guest] = [await join(owner), await join(owner), await person()];
  await invite(owner, `${MARK}@example.com`);
  const [{ id: invitationId }] = await call("listInvitations");
  const invitationToken = await invite(owner, guest.email);
  const [full, read, spare] = await Promise.all(
    ["full", "read", "read"].map((scope) => call("createKey", { name: MARK, scope })),
  );

  const bearer = { origin: url, type: "bearer", secret: "bearer-secret" };
  const credential = await call("createCredential", { name: MARK, ...bearer });
  const provider = await call("createPrivateProvider", { name: MARK, url: `${url}/things`, credential: MARK });
  const channel = await call("createChannel", { name: MARK, type: "webhook", url: `${url}/hook-secret` });
  const suite = await call("createSuite", { specText: EXAMPLE_SPEC.replace("Orders API", MARK) });
  await call("verifyPinnedSpec", { suite: suite.digest, target: url });
  const host = await call("addHost", { host: new URL(url).host });
  const monitor = await call("createMonitor", { name: MARK, url: `${url}/down`, every: "1h", credential: MARK });
  const graded = await call("createMonitor", { name: `${MARK} grade`, grade: url, every: "1h" });
  const run = await call("runMonitor", { monitorId: monitor.id });
  const grade = await call("runMonitor", { monitorId: graded.id });
  const [incident] = (await call("listIncidents", { monitorId: monitor.id })).items;
  const page = { slug: MARK, title: MARK, published: false, monitors: [{ monitorId: monitor.id, name: MARK }] };
  const { id: pageId } = await call("createStatusPage", page);
  const { id: connectionId } = await call("createConnection", { name: MARK, adapter: "fixture" });
  const contract = { connection_id: connectionId, correlation_key: MARK, expected: {}, idempotency_key: MARK };
  const { id: contractId } = await call("registerContract", contract);
  const { id: verificationId } = await call("verifyEffect", { id: contractId, idempotency_key: MARK });
  const caller = { address: "", actor: await owner.actor() };
  const [{ id: exchangeId }] = await readExchanges({ runtime, caller }, run.receiptId);
  await runtime.background.settled();

  return {
    url,
    owner,
    member,
    leaver,
    guest,
    password,
    page,
    bearer,
    contract,
    keys: { full: full.key, read: read.key },
    invitationToken,
    exchangeId,
    confirmToken: tokenIn(await grantLink(runtime, owner.email, "confirm")),
    secrets: [password_hash, full.key, invitationToken, "bearer-secret", "hook-secret", channel.signingSecret],
    ids: {
      workspaceId,
      userId,
      invitationId,
      pageId,
      connectionId,
      contractId,
      verificationId,
      keyId: spare.id,
      credentialId: credential.id,
      providerId: provider.id,
      channelId: channel.id,
      suite: suite.digest,
      hostId: host.id,
      monitorId: monitor.id,
      incidentId: incident.id,
      runReceiptId: run.receiptId,
      gradeReceiptId: grade.receiptId,
    },
  };
}
