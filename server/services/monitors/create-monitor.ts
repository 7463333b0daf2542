import { defineUseCase } from "../use-case";
import { definitionSchema } from "./definition";
import { saveOne } from "./save-one";
import { withoutStanding } from "./sent-back";
import { monitorSchema } from "./view";

export const createMonitor = defineUseCase({
  name: "createMonitor",
  description:
    "Creates a monitor. Give `url` to check one request against `expect`, `grade` to grade a whole API, " +
    "or `outcome` to verify a value across providers, again and again.",
  effect: "writes",
  access: "workspace",
  route: "POST /monitors",
  reachesOut: true,
  example: { name: "Orders API", url: "https://api.example.com/health", every: "15m" },
  tidy: withoutStanding,
  input: definitionSchema,
  output: monitorSchema,
  handler: (definition, { runtime, actor }) => saveOne(runtime, actor.workspaceId, async () => ({ definition })),
});
