import type { Context } from "../services/use-case";
import type { Runtime } from "./runtime";

// The command and Next's pages are separate bundles in one process, so no module variable could join them.
const RUNTIME = Symbol.for("assay.runtime");
const holder = globalThis as { [RUNTIME]?: Runtime };

/** Our own server sets this header on every request, over whatever the client sent. */
export const CALLER_HEADER = "x-assay-caller";

export function shareRuntime(runtime: Runtime): void {
  holder[RUNTIME] = runtime;
}

export function sharedRuntime(): Runtime {
  const runtime = holder[RUNTIME];
  if (!runtime) throw new Error("Assay's pages need its own server: start them with `npm start` or `assay serve`.");
  return runtime;
}

export async function contextFor(headers: Pick<Headers, "get">): Promise<Context> {
  return { runtime: sharedRuntime(), caller: { address: headers.get(CALLER_HEADER) ?? "unknown" } };
}
