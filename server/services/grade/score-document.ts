import { z } from "zod";
import { defineUseCase } from "../use-case";
import { documentSchema, runViewSchema } from "./schemas";
import { sourceOf, startUnlistedRun } from "./unlisted-runs";

export const scoreDocument = defineUseCase({
  name: "scoreDocument",
  description: "Grades an OpenAPI document alone, without calling its API. The report is unlisted.",
  effect: "writes",
  access: "anyone",
  input: z.object({
    document: documentSchema,
    query: z.string().max(200).optional().describe("Score only the operations that match these words."),
    tag: z.string().max(200).optional().describe("Score only the operations with this tag."),
  }),
  output: runViewSchema,
  handler: async ({ document, query, tag }, context) =>
    startUnlistedRun(context, { mode: "document", document: sourceOf(document), query, tag }),
});
