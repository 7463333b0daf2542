import { agentsJson, surface } from "@/server/rest/surfaces";

export const GET = surface("application/json", agentsJson);
