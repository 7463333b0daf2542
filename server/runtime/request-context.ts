import type { Actor } from "../services/access";
import { authenticateKey } from "../services/accounts/api-keys";
import { authenticateSession } from "../services/accounts/sessions";
import type { Context } from "../services/use-case";
import { sessionIdIn } from "./auth-cookie";
import type { Runtime } from "./runtime";

// The command and Next's pages are separate bundles in one process, so no module variable could join them.
const RUNTIME = Symbol.for("assay.runtime");
const holder = globalThis as { [RUNTIME]?: Runtime };

/** Our own server sets this header on every request, over whatever the client sent. */
export const CALLER_HEADER = "x-assay-caller";

/** The same, with the address that was asked for: Next has no public way to tell a layout. */
export const PATH_HEADER = "x-assay-path";

export function shareRuntime(runtime: Runtime): void {
  holder[RUNTIME] = runtime;
}

export function sharedRuntime(): Runtime {
  const runtime = holder[RUNTIME];
  if (!runtime) throw new Error("Assay's pages need its own server: start them with `npm start` or `assay serve`.");
  return runtime;
}

/** A bearer key stands alone: a bad one never falls back on the cookie. Another scheme may be a proxy's. */
async function actorOf(headers: Pick<Headers, "get">, runtime: Runtime): Promise<Actor | undefined> {
  const authorization = headers.get("authorization") ?? "";
  if (/^bearer\b/i.test(authorization)) return authenticateKey(runtime, authorization);
  const sessionId = await sessionIdIn(headers, runtime);
  return sessionId ? authenticateSession(runtime, sessionId) : undefined;
}

export async function contextFor(headers: Pick<Headers, "get">): Promise<Context> {
  const runtime = sharedRuntime();
  const address = headers.get(CALLER_HEADER) ?? "unknown";
  return { runtime, caller: { address, actor: await actorOf(headers, runtime) } };
}
