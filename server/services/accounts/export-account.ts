import { z } from "zod";
import { listChannels } from "../alerts/list-channels";
import { listIncidents } from "../alerts/list-incidents";
import { listCredentials } from "../credentials/list-credentials";
import { listConnections } from "../effects/list-connections";
import { listContracts } from "../effects/list-contracts";
import { listStatusPages } from "../history/status-pages/manage";
import { listHosts } from "../hosts/list-hosts";
import { listMonitors } from "../monitors/list-monitors";
import { listPrivateProviders } from "../outcomes/manage-providers";
import { listReceipts } from "../receipts/list-receipts";
import { listSuites } from "../suites/manage-suites";
import { type Context, defineUseCase, invoke, type UseCase } from "../use-case";
import { getAccount } from "./get-account";
import { listInvitations } from "./invite-member";
import { listKeys } from "./manage-keys";
import { listMembers } from "./manage-members";
import { listSessions } from "./manage-sessions";
import { NOTHING } from "./schemas";
import { throttle } from "./throttle";

/** Only what these already show is exported, so no secret can be. */
const CONTENTS: Record<string, UseCase> = {
  members: listMembers,
  invitations: listInvitations,
  keys: listKeys,
  monitors: listMonitors,
  incidents: listIncidents,
  channels: listChannels,
  statusPages: listStatusPages,
  credentials: listCredentials,
  hosts: listHosts,
  suites: listSuites,
  receipts: listReceipts,
  privateProviders: listPrivateProviders,
  connections: listConnections,
  contracts: listContracts,
};

type Listing = unknown[] | { items: unknown[]; nextCursor?: string | null };

async function everyItem(list: UseCase, context: Context, cursor?: string): Promise<unknown[]> {
  const page = (await invoke(list, { limit: 1000, cursor }, context)) as Listing;
  if (Array.isArray(page)) return page;
  return page.nextCursor ? page.items.concat(await everyItem(list, context, page.nextCursor)) : page.items;
}

export const exportAccount = defineUseCase({
  name: "exportAccount",
  description: "Give your account, your sign-ins, and what is in each workspace that you own. It holds no secret.",
  effect: "reads",
  access: "person",
  input: NOTHING,
  output: z.object({
    exportedAt: z.string(),
    account: getAccount.output.omit({ workspace: true, workspaces: true }),
    signIns: listSessions.output,
    workspaces: z.array(z.record(z.string(), z.unknown())),
  }),
  async handler(_input, context) {
    const { runtime, caller, actor } = context;
    await throttle(runtime.db, "export", actor.userId, 5);
    const { workspace: _open, workspaces: memberships, ...account } = await invoke(getAccount, {}, context);
    const workspaces = [];
    for (const { id, name, plan, role } of memberships) {
      const workspace: Record<string, unknown> = { id, name, plan, role };
      const inside = { runtime, caller: { ...caller, actor: { ...actor, workspaceId: id, role } } };
      if (role === "owner")
        for (const [part, list] of Object.entries(CONTENTS)) workspace[part] = await everyItem(list, inside);
      workspaces.push(workspace);
    }
    const signIns = await invoke(listSessions, {}, context);
    return { exportedAt: runtime.now().toISOString(), account, signIns, workspaces };
  },
});
