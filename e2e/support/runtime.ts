import { dirname, join } from "node:path";
import { expect, onTestFinished } from "vitest";
import type { RunView } from "@/lib/grade/views";
import { startRuntime } from "@/server/runtime/runtime";
import { readSettings } from "@/server/runtime/settings";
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
  async function call(name, input, address = context.caller.address) {
    const output = await invoke(useCasesByName[name], input, { runtime, caller: { address } });
    expect(useCasesByName[name].output.parse(output)).toEqual(output);
    return output;
  }

  async function ended(view: RunView) {
    if (view.state !== "running") return view;
    await runtime.background.settled();
    return call("followRun", { runId: view.runId });
  }

  return { runtime, context, variables, call, ended, run: async (name, input) => ended(await call(name, input)) };
}
