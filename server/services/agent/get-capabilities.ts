import { z } from "zod";
import { RUBRIC_VERSION } from "@/lib/grade/rubric";
import { version } from "@/package.json";
import { defineUseCase } from "../use-case";

export const getCapabilities = defineUseCase({
  name: "getCapabilities",
  description:
    "Says which Assay this is, where its contract, MCP server and signing keys are, and what the caller's key may do.",
  effect: "reads",
  access: "anyone",
  route: "GET /capabilities",
  input: z.object({}),
  output: z.object({
    name: z.string(),
    version: z.string(),
    commit: z.string(),
    rubric: z.string(),
    access: z.enum(["anonymous", "read", "full"]).describe("`anonymous` also for a key that is not valid."),
    openapiUrl: z.string(),
    mcpUrl: z.string(),
    signingKeysUrl: z.string(),
    apiKeysUrl: z.string(),
  }),
  async handler(_input, { runtime, actor }) {
    const { url, commit } = runtime.settings;
    return {
      name: "Assay",
      version,
      commit,
      rubric: RUBRIC_VERSION,
      access: actor ? (actor.via === "key" ? actor.scope : ("full" as const)) : ("anonymous" as const),
      openapiUrl: `${url}/openapi.json`,
      mcpUrl: `${url}/api/mcp`,
      signingKeysUrl: `${url}/.well-known/jwks.json`,
      apiKeysUrl: `${url}/dashboard/keys`,
    };
  },
});
