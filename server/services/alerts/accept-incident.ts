import { z } from "zod";
import { incidentSchema, isAcceptable } from "@/lib/alerts/incidents";
import { Problem } from "@/lib/errors";
import { defineUseCase } from "../use-case";
import { closing, openIncidents } from "./close";
import { recordHappenings } from "./record";
import { findIncident, incidentId } from "./views";

export const acceptIncident = defineUseCase({
  name: "acceptIncident",
  description:
    "Closes an incident about a regression, a change or a certificate as known and accepted. A lower grade becomes the baseline, and the next change opens a new incident.",
  effect: "writes",
  destructive: true,
  access: "workspace",
  route: "POST /incidents/{incidentId}/accept",
  input: z.object({ incidentId }),
  output: incidentSchema,
  async handler({ incidentId }, { runtime, actor }) {
    const { rule, status } = await findIncident(runtime.db, actor.workspaceId, incidentId);
    if (status === "open" && !isAcceptable(rule)) {
      const ways = "when the API recovers, the monitor is paused, or its rule is turned off";
      throw new Problem("conflict", `This incident cannot be accepted: it closes ${ways}.`);
    }
    await runtime.db.transaction().execute(async (transaction) => {
      const rows = await openIncidents(transaction).where("incidents.id", "=", incidentId).execute();
      const happenings = rows.map(({ stranded, ...row }) => closing(row, stranded ?? "accepted", runtime.now()));
      await recordHappenings(transaction, runtime, happenings);
    });
    return findIncident(runtime.db, actor.workspaceId, incidentId);
  },
});
