import type { Database } from "@/db/client";
import { parseTarget } from "@/lib/grade/target";
import { hostNameOf } from "../monitors/addresses";
import type { Reach } from "../monitors/reach";

const proofs = (db: Database) => db.selectFrom("hosts").where("proved_at", "is not", null);

/** A proof for a name holds on all its ports. One for a port holds there alone: others may have the rest. */
const claimsCovering = (host: string) => [host, host.replace(/:\d+$/, "")];

/** The hosts that each of these workspaces has proved. */
export async function provedHosts(db: Database, workspaceIds: string[]): Promise<Map<string, Set<string>>> {
  const rows = await proofs(db).select(["workspace_id", "host"]).where("workspace_id", "in", workspaceIds).execute();
  const hosts = new Map(workspaceIds.map((id) => [id, new Set<string>()]));
  for (const { workspace_id, host } of rows) hosts.get(workspace_id)?.add(host);
  return hosts;
}

/** Why a workspace with these proofs may not send a writing method to an address; undefined when it may. */
export function writeRefusal(address: string, proved: Set<string> | undefined, reach?: Reach): string | undefined {
  if (claimsCovering(parseTarget(address).host).some((claim) => proved?.has(claim))) return undefined;
  if (reach?.(address).isAllowed) return undefined;
  return `Assay sends a method that writes only to a host that the workspace controls; prove ${hostNameOf(address)} on the dashboard's Hosts page.`;
}

/** The proofs of everyone who controls a host, for what they say of its public page. */
export const ownersOf = (db: Database, host: string) => proofs(db).where("hosts.host", "in", claimsCovering(host));
