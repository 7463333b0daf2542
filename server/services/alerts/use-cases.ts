import { acceptIncident } from "./accept-incident";
import { answerAlertEmail } from "./consent";
import { createChannel } from "./create-channel";
import { deleteChannel } from "./delete-channel";
import { getIncident } from "./get-incident";
import { listChannels } from "./list-channels";
import { listDeliveries } from "./list-deliveries";
import { listIncidents } from "./list-incidents";
import { testChannel } from "./test-channel";

export const ALERT_USE_CASES = [
  listIncidents,
  getIncident,
  acceptIncident,
  listChannels,
  createChannel,
  testChannel,
  deleteChannel,
  listDeliveries,
  answerAlertEmail,
] as const;
