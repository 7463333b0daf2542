import { z } from "zod";
import { deliverySchema } from "@/lib/alerts/channels";
import { incidentEventSchema, incidentSchema } from "@/lib/alerts/incidents";
import { defineUseCase } from "../use-case";
import { deliveriesOf, deliveryView, findIncident, incidentId } from "./views";

const MAX_LISTED = 200;

export const getIncident = defineUseCase({
  name: "getIncident",
  description: "Reads one incident: what happened, the receipts that show it, and who was told.",
  effect: "reads",
  access: "workspace",
  route: "GET /incidents/{incidentId}",
  input: z.object({ incidentId }),
  output: incidentSchema.extend({
    events: z.array(incidentEventSchema).describe(`The latest ${MAX_LISTED}, oldest first.`),
    deliveries: z.array(deliverySchema).describe(`The latest ${MAX_LISTED}, newest first.`),
  }),
  async handler({ incidentId }, { runtime: { db }, actor }) {
    const incident = await findIncident(db, actor.workspaceId, incidentId);
    const [events, deliveries] = await Promise.all([
      db
        .selectFrom("incident_events")
        .selectAll()
        .where("incident_id", "=", incidentId)
        .orderBy("position", "desc")
        .limit(MAX_LISTED)
        .execute(),
      deliveriesOf(db, actor.workspaceId).where("incident_id", "=", incidentId).limit(MAX_LISTED).execute(),
    ]);
    return {
      ...incident,
      events: events.reverse().map(({ id, type, at, lines, receipt_id }) => ({
        id,
        type,
        at: at.toISOString(),
        lines: JSON.parse(lines),
        receiptId: receipt_id,
      })),
      deliveries: deliveries.map(deliveryView),
    };
  },
});
