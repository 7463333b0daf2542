import { Problem } from "@/lib/errors";
import { receiptPath } from "@/lib/grade/views";
import { secretsReadBy } from "@/lib/suite/stored";
import type { Runtime } from "../../runtime/runtime";
import type { Caller } from "../access";
import { credentialHeaders } from "../credentials/headers";
import { noSuchSecret } from "../credentials/named-secrets";
import { findCredentialNamed } from "../credentials/rows";
import { provedHosts, writeRefusal } from "../hosts/proved";
import { paidWork, type Settle } from "../metering/paid-work";
import { stampOf } from "../monitor-runs/stamp";
import { suiteMonitorKind } from "../monitors/kinds/suite";
import { lookUp } from "../monitors/reach";
import { storePayersReceipt } from "../receipts/unlisted";
import { type Context, defineUseCase } from "../use-case";
import { admitHost, admitWorkspace } from "./admit";
import type { SuiteAnswer } from "./answer";
import { clearanceFor, mostRequests, wholeTarget } from "./clearance";
import { orderOf, requireOneSource, type SuiteAsk, VERIFY_PINNED_SPEC } from "./declaration";
import { suiteBytes } from "./store";

const SECRETS_NAMED = 3;
const ONLY_READS = "A run with no API key only reads; a workspace that has proved the host may write to it.";

async function headersFor(runtime: Runtime, workspaceId: string, name: string, target: string) {
  const credential = await findCredentialNamed(runtime.db, workspaceId, name);
  // With a new token, since nothing remembers whether the last one was turned away.
  return credentialHeaders(runtime, credential, { kind: suiteMonitorKind, input: { target } }, true);
}

function ownWorkspace({ actor }: Caller, what: string): string {
  if (actor) return actor.workspaceId;
  throw new Problem("bad-input", `${what} belongs to a workspace, so it needs an API key.`);
}

async function verify(context: Context, ask: SuiteAsk, bytes: Uint8Array, settle: Settle): Promise<SuiteAnswer> {
  const { runtime, caller, payer } = context;
  const workspaceId = caller.actor?.workspaceId;
  const asker = workspaceId ?? payer?.id ?? caller.address;
  const { db, jobs, transport, settings } = runtime;
  const { credential } = ask;
  await admitWorkspace(runtime, asker, "run");
  const order = orderOf(ask, bytes);
  const { outline, requests, ...plan } = await jobs.run("planSuite", { order, most: mostRequests(runtime) });

  const target = await wholeTarget(runtime, plan.target);
  const reach = await lookUp(transport, [target]);
  const { refusal } = reach(target);
  if (refusal) throw new Problem("refused-address", refusal);
  const noWrites = workspaceId
    ? writeRefusal(target, (await provedHosts(db, [workspaceId])).get(workspaceId), reach)
    : ONLY_READS;
  await admitHost(runtime, target, requests, noWrites ? undefined : workspaceId);
  const headers =
    credential === undefined
      ? undefined
      : await headersFor(runtime, ownWorkspace(caller, "A credential"), credential, target);
  const secrets = secretsReadBy(outline, order.environment);
  if (secrets[0] !== undefined) ownWorkspace(caller, `The secret ${secrets[0]}`);
  const clearance = await clearanceFor(runtime, workspaceId, { target, headers, noWrites, secrets });

  const stamp = stampOf(runtime, runtime.now(), null);
  const { receipt, answer } = await jobs.run("suite", { order, clearance, stamp }, { caller: asker });
  const { name, version, environment, verdict, digest, counts } = answer;
  const label = `${name} ${version} on ${answer.target}${environment === undefined ? "" : ` (${environment})`}`;
  const listing = { signer: await runtime.signer(), workspaceId, label, verdict, subject: digest };
  const receiptId = await db.transaction().execute(async (held) => {
    const receiptId = await storePayersReceipt(held, receipt, listing);
    await settle(held, { receiptId, isCharged: verdict === "fail" || counts.pass > 0 });
    return receiptId;
  });

  const unset = secrets.filter((secret) => !Object.hasOwn(clearance.secrets, secret)).slice(0, SECRETS_NAMED);
  const notes = [...unset.map((secret) => noSuchSecret(secret, new URL(target).origin)), ...answer.notes];
  const reportUrl = settings.url + receiptPath(receiptId);
  return { ...answer, notes, signed: true, receiptId, reportUrl, receiptUrl: `${reportUrl}.json` };
}

export const verifyPinnedSpec = defineUseCase({
  ...VERIFY_PINNED_SPEC,
  description:
    "Runs a pinned spec or a suite against an API, and signs a receipt that the party under test cannot forge. " +
    "Its {{env.NAME}} reads the workspace's secrets, and its steps write only to a host that the workspace has proved.",
  access: "payer",
  price: "suite",
  async handler(ask, context) {
    const { runtime, caller } = context;
    const { specText, suite } = ask;
    requireOneSource({ specText, suite });
    const bytes = suite
      ? await suiteBytes(runtime.db, ownWorkspace(caller, "A stored suite"), suite)
      : Buffer.from(specText ?? "");
    const running = paidWork(context, "suite", (settle) => verify(context, ask, bytes, settle));
    // A server that is stopping waits for it, so that its clean-up can run.
    runtime.background.add(running.catch(() => {}));
    return running;
  },
});
