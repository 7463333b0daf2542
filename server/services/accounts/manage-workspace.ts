import { z } from "zod";
import { defineUseCase } from "../use-case";
import { NOTHING, nameSchema } from "./schemas";
import { openWorkspace } from "./workspaces";

export const switchWorkspace = defineUseCase({
  name: "switchWorkspace",
  description: "Open another of your workspaces in this browser.",
  effect: "writes",
  access: "person",
  input: z.object({ workspaceId: z.uuid().describe("A workspace that you belong to.") }),
  output: NOTHING,
  async handler({ workspaceId }, { runtime, actor }) {
    await openWorkspace(runtime.db, actor, workspaceId);
    return {};
  },
});

export const renameWorkspace = defineUseCase({
  name: "renameWorkspace",
  description: "Rename the workspace.",
  effect: "writes",
  access: "owner",
  input: z.object({ name: nameSchema.describe("What its members see it as.") }),
  output: NOTHING,
  async handler({ name }, { runtime, actor }) {
    await runtime.db.updateTable("workspaces").set({ name }).where("id", "=", actor.workspaceId).execute();
    return {};
  },
});
