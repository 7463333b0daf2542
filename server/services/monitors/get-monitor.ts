import { z } from "zod";
import { defineUseCase } from "../use-case";
import { idOf } from "./fields";
import { monitorSchema, readMonitor } from "./view";

export const getMonitor = defineUseCase({
  name: "getMonitor",
  description: "One monitor: its definition, its status and its last run.",
  effect: "reads",
  access: "workspace",
  route: "GET /monitors/{monitorId}",
  input: z.object({ monitorId: idOf("monitor") }),
  output: monitorSchema,
  handler: ({ monitorId }, { runtime, actor }) => readMonitor(runtime, actor.workspaceId, monitorId),
});
