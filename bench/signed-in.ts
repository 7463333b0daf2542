import { join } from "node:path";
import { encode } from "next-auth/jwt";
import { startServer } from "@/e2e/support/server";
import { ROOT } from "@/scripts/root.mjs";
import { authSecret, cookieName } from "@/server/runtime/auth-cookie";
import { type Runtime, startRuntime } from "@/server/runtime/runtime";
import { readSettings } from "@/server/runtime/settings";
import { createAccount } from "@/server/services/accounts/create-account";
import { startSession } from "@/server/services/accounts/sessions";
import { setPlan } from "@/server/services/accounts/set-plan";

/** A real server, and a runtime of this process on the same database, to fill it with. */
export async function besideServer<Result>(use: (url: string, runtime: Runtime) => Promise<Result>): Promise<Result> {
  const { url, dataDir, stop } = await startServer();
  try {
    const settings = readSettings({
      ASSAY_DATA_DIR: dataDir,
      ASSAY_ALLOW_HOSTS: "127.0.0.1",
      ASSAY_LOG_LEVEL: "error",
    });
    const runtime = await startRuntime(settings, { jobEntry: join(ROOT, "dist/job-process.js") });
    return await use(url, runtime).finally(runtime.close);
  } finally {
    await stop();
  }
}

/** A new workspace on the Pro plan, and the cookie of its owner's browser. */
export async function signedInOwner(runtime: Runtime, email: string) {
  const { userId, workspaceId } = await createAccount(runtime, { email });
  await setPlan(runtime, workspaceId, "pro");
  const sub = await startSession(runtime.db, userId, { address: "127.0.0.1", agent: "" }, runtime.now());
  const salt = cookieName(runtime.settings);
  const token = await encode({ token: { sub }, salt, secret: authSecret(runtime) });
  return { workspaceId, sessionId: sub, cookie: `${salt}=${token}` };
}
