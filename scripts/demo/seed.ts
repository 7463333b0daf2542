import type { Runtime } from "@/server/runtime/runtime";
import { createAccount } from "@/server/services/accounts/create-account";
import { renameWorkspace } from "@/server/services/accounts/manage-workspace";
import { authenticateSession, endSession, startSession } from "@/server/services/accounts/sessions";
import { setPlan } from "@/server/services/accounts/set-plan";
import { createChannel } from "@/server/services/alerts/create-channel";
import { sendAlerts } from "@/server/services/alerts/send";
import { rollUp } from "@/server/services/history/roll-up";
import { createStatusPage } from "@/server/services/history/status-pages/manage";
import { runSlots } from "@/server/services/monitor-runs/run-slots";
import { createMonitor } from "@/server/services/monitors/create-monitor";
import type { MonitorView } from "@/server/services/monitors/view";
import { type Context, invoke } from "@/server/services/use-case";
import {
  ACCOUNT,
  DAYS,
  FREE_ACCOUNT,
  HOUR,
  isDuring,
  type SampleAddresses,
  STATUS_SLUG,
  sampleMonitors,
  WORKSPACE_NAME,
} from "./story";

const TICK = HOUR / 2;
const ADDRESS = "127.0.0.1";

/** The time that the runtime and the sample APIs both go by while the history is made. */
export interface Clock {
  at: number;
}

/** Does `work` as the sample account's owner. Whatever an earlier or interrupted seeding left is deleted first. */
async function asNewOwner<Result>(runtime: Runtime, work: (context: Context) => Promise<Result>): Promise<Result> {
  const { db } = runtime;
  const users = db.selectFrom("users").select("id").where("email", "in", [ACCOUNT.email, FREE_ACCOUNT.email]);
  const workspaces = db.selectFrom("members").select("workspace_id").where("user_id", "in", users);
  await db.deleteFrom("workspaces").where("id", "in", workspaces).execute();
  await db.deleteFrom("users").where("id", "in", users).execute();

  const { userId, workspaceId } = await createAccount(runtime, { ...ACCOUNT, confirmed: true });
  await setPlan(runtime, workspaceId, "pro");
  const sessionId = await startSession(db, userId, { address: ADDRESS, agent: "" }, runtime.now());
  const result = await work({
    runtime,
    caller: { address: ADDRESS, actor: await authenticateSession(runtime, sessionId) },
  });
  await endSession(db, sessionId);
  return result;
}

async function furnish(context: Context, addresses: SampleAddresses): Promise<MonitorView[]> {
  await invoke(renameWorkspace, { name: WORKSPACE_NAME }, context);
  await invoke(createChannel, { name: "Sample webhook", type: "webhook", url: addresses.receiver }, context);
  const monitors = [];
  for (const definition of sampleMonitors(addresses)) monitors.push(await invoke(createMonitor, definition, context));
  const running = monitors.filter(({ paused }) => !paused);
  const page = {
    slug: STATUS_SLUG,
    title: "Orchard and Ferry (sample data)",
    description:
      "Two made-up APIs that come with Assay. Their troubles were staged, and their history was run on a simulated clock.",
    monitors: running.map(({ id, name }) => ({ monitorId: id, name })),
  };
  await invoke(createStatusPage, page, context);
  return running;
}

/** Makes the sample account, and really runs each of its monitors' slots in the 30 days up to `historyEnd`. */
export async function seed(
  runtime: Runtime,
  clock: Clock,
  historyEnd: number,
  addresses: SampleAddresses,
  onDay: (day: number) => void,
) {
  const start = historyEnd - DAYS * 24 * HOUR;
  clock.at = start;
  const monitors = await asNewOwner(runtime, (context) => furnish(context, addresses));

  for (let elapsed = 0; start + elapsed <= historyEnd; elapsed += TICK) {
    clock.at = start + elapsed;
    if (elapsed % (24 * HOUR) === 0) onDay(elapsed / (24 * HOUR));
    if (isDuring("assayOff", clock.at, historyEnd)) continue;
    const due = monitors.filter(({ everySeconds }) => elapsed % (everySeconds * 1000) === 0);
    await runSlots(
      runtime,
      due.map(({ id }) => id),
    );
    await sendAlerts(runtime);
    await runtime.background.settled();
  }
  await rollUp(runtime);
  await createAccount(runtime, { ...FREE_ACCOUNT, confirmed: true });
}
