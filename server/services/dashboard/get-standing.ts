import { z } from "zod";
import { noSuchMonitor } from "../monitors/faults";
import { idOf, isUuid } from "../monitors/fields";
import { defineUseCase } from "../use-case";
import { monitorRowSchema, rowOf, standings } from "./standings";

export const getMonitorStanding = defineUseCase({
  name: "getMonitorStanding",
  description: "How one monitor stands now, as its row on the dashboard says.",
  effect: "reads",
  access: "workspace",
  input: z.object({ monitorId: idOf("monitor") }),
  output: monitorRowSchema,
  async handler({ monitorId }, { runtime, actor }) {
    if (!isUuid(monitorId)) throw noSuchMonitor();
    const { query } = await standings(runtime, actor.workspaceId, monitorId);
    return rowOf(await query.selectAll().executeTakeFirstOrThrow(noSuchMonitor));
  },
});
