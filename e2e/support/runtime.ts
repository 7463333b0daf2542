import { randomUUID } from "node:crypto";
import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import type { RunView } from "@/lib/grade/views";
import type { PlanId } from "@/lib/plans";
import { startRuntime } from "@/server/runtime/runtime";
import { readSettings } from "@/server/runtime/settings";
import type { Actor, Caller, Person } from "@/server/services/access";
import { createAccount } from "@/server/services/accounts/create-account";
import { authenticateSession, startSession } from "@/server/services/accounts/sessions";
import { invoke } from "@/server/services/use-case";
import { useCasesByName } from "@/server/services/use-cases";
import { cliPath } from "./cli";
import { testDatabaseUrl } from "./database";
import { removeDataDir, temporaryDataDir } from "./temporary-folder";

export const jobEntry = () => join(dirname(cliPath()), "job-process.js");

/** One server's runtime, without Next, until the test ends. Pass another's `variables` to share its database and key. */
export async function testInstance(given: Record<string, string> = {}, now?: () => Date) {
  const variables = {
    ASSAY_ALLOW_HOSTS: "127.0.0.1",
    ASSAY_LOG_LEVEL: "error",
    ASSAY_DATA_DIR: given.ASSAY_DATA_DIR ?? temporaryDataDir(),
    DATABASE_URL: given.DATABASE_URL ?? (await testDatabaseUrl()),
    ...given,
  };
  const runtime = await startRuntime(readSettings(variables), { jobEntry: jobEntry(), now });
  onTestFinished(async () => {
    await runtime.close();
    await removeDataDir(variables.ASSAY_DATA_DIR);
  });
  const context = { runtime, caller: { address: "192.0.2.1" } };

  /** Also holds every answer to the use case's declared output. */
  async function callFrom(caller: Caller, name, input) {
    const output = await invoke(useCasesByName[name], input, { runtime, caller });
    expect(useCasesByName[name].output.parse(output)).toEqual(output);
    return output;
  }

  const call = (name, input, address = context.caller.address) => callFrom({ address }, name, input);
  const callAs = (actor: Actor | undefined, name, input = {}) => callFrom({ ...context.caller, actor }, name, input);

  /** A new workspace, whose owner is signed in. Its `call` is theirs. */
  async function workspace({ plan = "free" }: { plan?: PlanId } = {}) {
    const email = `${randomUUID()}@example.com`;
    const { userId, workspaceId } = await createAccount(runtime, { email, confirmed: true });
    await runtime.db.updateTable("workspaces").set({ plan }).where("id", "=", workspaceId).execute();
    const sessionId = await startSession(runtime.db, userId, { ...context.caller, agent: "" }, runtime.now());
    const actor = (await authenticateSession(runtime, sessionId)) as Person;
    return { workspaceId, email, actor, call: (name, input = {}) => callAs(actor, name, input) };
  }

  async function ended(view: RunView) {
    if (view.state !== "running") return view;
    await runtime.background.settled();
    return call("followRun", { runId: view.runId });
  }

  return {
    runtime,
    context,
    variables,
    call,
    callAs,
    workspace,
    ended,
    run: async (name, input) => ended(await call(name, input)),
  };
}
