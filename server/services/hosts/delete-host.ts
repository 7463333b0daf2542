import { z } from "zod";
import { idOf } from "../monitors/fields";
import { defineUseCase } from "../use-case";
import { findHost } from "./rows";

export const deleteHost = defineUseCase({
  name: "deleteHost",
  description: "Gives up a host's proof. Monitors stop writing to it, and its public page goes back to the usual one.",
  effect: "deletes",
  access: "workspace",
  route: "DELETE /hosts/{hostId}",
  input: z.object({ hostId: idOf("host") }),
  output: z.object({ id: z.string(), host: z.string() }),
  async handler({ hostId }, { runtime: { db }, actor }) {
    const { id, host } = await findHost(db, actor.workspaceId, hostId);
    await db.deleteFrom("hosts").where("id", "=", id).execute();
    return { id, host };
  },
});
