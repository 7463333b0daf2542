import { z } from "zod";
import { defineUseCase } from "../use-case";
import { idOf } from "./fields";
import { findMonitor } from "./rows";
import { inWorkspace } from "./workspace-lock";

export const deleteMonitor = defineUseCase({
  name: "deleteMonitor",
  description: "Deletes a monitor for good, with its history and incidents. Pause it instead to keep them.",
  effect: "deletes",
  access: "workspace",
  route: "DELETE /monitors/{monitorId}",
  input: z.object({ monitorId: idOf("monitor") }),
  output: z.object({ id: z.string(), name: z.string() }),
  handler: ({ monitorId }, { runtime, actor }) =>
    inWorkspace(runtime.db, actor.workspaceId, async (transaction) => {
      const { id, name } = await findMonitor(transaction, actor.workspaceId, monitorId);
      await transaction.deleteFrom("monitors").where("id", "=", id).execute();
      return { id, name };
    }),
});
