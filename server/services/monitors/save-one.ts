import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import type { Runtime } from "../../runtime/runtime";
import { alone } from "./faults";
import { reachOf } from "./permission";
import type { Revision, Wish } from "./revise";
import { monitorsOf } from "./rows";
import { saveMonitors } from "./save";
import { type MonitorView, readMonitor } from "./view";
import { inWorkspace } from "./workspace-lock";

/** `wishFor` is asked again under the lock, so that two changes to one monitor both hold. */
export async function saveOne(
  runtime: Runtime,
  workspaceId: string,
  wishFor: (db: Database) => Promise<Wish>,
): Promise<MonitorView> {
  const reach = await reachOf(runtime.transport, [(await wishFor(runtime.db)).definition]);
  const [saved] = await inWorkspace(runtime.db, workspaceId, async (transaction, plan) => {
    const wish = await wishFor(transaction);
    const { name } = wish.definition;
    const namesake = await monitorsOf(transaction, workspaceId).where("name", "=", name).executeTakeFirst();
    if (namesake && namesake.id !== wish.before?.id)
      throw new Problem("conflict", `This workspace already has a monitor named "${name}".`);
    return saveMonitors({ runtime, transaction, workspaceId, plan, reach, blame: alone }, [wish]);
  });
  return readMonitor(runtime, workspaceId, (saved as Revision).after.id);
}
