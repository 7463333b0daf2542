import { Problem } from "@/lib/errors";
import { isSampleHost } from "@/lib/grade/samples";
import { parseTarget } from "@/lib/grade/target";
import { HOSTED } from "@/lib/suite/stored";
import type { Runtime } from "../../runtime/runtime";
import { secretsFor } from "../credentials/named-secrets";
import type { Clearance } from "./hosted-run";

/** The transport masks a credential first, so one that a member made to overlap a secret would uncover it. */
export const NOT_BOTH =
  "A suite that reads secrets cannot also be given a credential; write its header in the suite, with {{env.NAME}}.";

export const mostRequests = ({ settings }: Runtime): number =>
  Math.min(HOSTED.requests, settings.hostRequestsPerMinute);

/** The scheme is settled here, so that the origin which secrets are opened for is the one that the job calls. */
export async function wholeTarget({ transport }: Runtime, typed: string): Promise<string> {
  const { scheme, host, path } = parseTarget(typed);
  return `${isSampleHost(host) ? "http" : (scheme ?? (await transport.schemeFor(host)))}://${host}${path}`;
}

/** `target` is whole, and `secrets` are the names that the suite reads. */
export async function clearanceFor(
  runtime: Runtime,
  workspaceId: string | undefined,
  { secrets, ...given }: Pick<Clearance, "target" | "headers" | "noWrites"> & { secrets: string[] },
): Promise<Clearance> {
  if (given.headers && secrets.length > 0) throw new Problem("bad-input", NOT_BOTH);
  return {
    ...given,
    secrets:
      workspaceId === undefined ? {} : await secretsFor(runtime, workspaceId, new URL(given.target).origin, secrets),
    allow: runtime.settings.allowHosts,
    mostRequests: mostRequests(runtime),
    seconds: runtime.settings.jobs.deadlineSeconds,
  };
}
