import { z } from "zod";
import { addressField, documentFields, documentOf } from "./document";
import { defineTool } from "./lab";
import { detailField, summaryOf, summarySchema } from "./summary";

const target = addressField.describe("The API's address, such as api.example.com.");

export const verifyDomain = defineTool({
  name: "verifyDomain",
  description:
    "Grades a live API from A+ to F: finds its contract, makes up to 48 read-only requests, and checks that it does what it says. Gives the three fixes worth most and a handle to the whole scorecard.",
  effect: "reads",
  reachesOut: true,
  route: "POST /verify-domain",
  example: { target: "ferry.sample.test" },
  input: z.object({
    target,
    seed: z
      .int()
      .min(0)
      .optional()
      .describe("Fixes which operations are sampled, so that runs can be compared. The report is then unlisted."),
    detail: detailField,
  }),
  output: summarySchema,
  run: async ({ target, seed, detail }, lab) => summaryOf(lab, await lab.grade(target, seed), detail),
});

export const scoreApi = (local: boolean) =>
  defineTool({
    name: "scoreApi",
    description:
      "Grades an OpenAPI document alone, without calling its API: validity, documentation, errors, and how well its operations suit an agent." +
      (local
        ? ""
        : " The report and the document are kept for 30 days, and anyone with the report's link can read them."),
    effect: "reads",
    reachesOut: true,
    route: "POST /score-api",
    example: { specUrl: "https://api.example.com/openapi.json" },
    input: z.object({
      ...documentFields(local),
      query: z.string().max(200).optional().describe("Score only the operations that mention all of these words."),
      tag: z.string().max(200).optional().describe("Score only the operations with this tag."),
      detail: detailField,
    }),
    output: summarySchema,
    run: async ({ query, tag, detail, ...document }, lab) =>
      summaryOf(lab, await lab.score({ mode: "document", document: documentOf(document, local), query, tag }), detail),
  });

export const discoverDomain = defineTool({
  name: "discoverDomain",
  description:
    "Finds what a host publishes for agents: its OpenAPI contract, MCP server, llms.txt, capability card and API catalog. It calls none of the API's operations, and gives no grade.",
  effect: "reads",
  reachesOut: true,
  route: "POST /discover-domain",
  example: { target: "orchard.sample.test" },
  input: z.object({ target }),
  output: z.object({
    target: z.string(),
    contract: z
      .object({ url: z.string(), dialect: z.string(), title: z.string().optional(), operations: z.number() })
      .nullable(),
    mcp: z
      .object({
        url: z.string(),
        revision: z.string().optional(),
        needsAuthorization: z.boolean(),
        tools: z.array(z.string()),
        toolCount: z.number(),
      })
      .nullable(),
    surfaces: z.array(
      z.object({
        name: z.string(),
        url: z.string(),
        state: z.enum(["found", "absent", "undecided"]),
        reason: z.string().optional(),
      }),
    ),
    note: z.string().optional(),
  }),
  run: (order, lab) => lab.errand("discover", order),
});
