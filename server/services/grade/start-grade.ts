import { z } from "zod";
import { parseTarget } from "@/lib/grade/target";
import { defineUseCase } from "../use-case";
import { isPublic, startPublicRun } from "./public-runs";
import { documentSchema, runViewSchema } from "./schemas";
import { sourceOf, startUnlistedGrade } from "./unlisted-runs";

export const startGrade = defineUseCase({
  name: "startGrade",
  description:
    "Grades a live API. A bare origin gets the host's public report, at once when one is stored. An address with " +
    "a path, or a supplied document, gets an unlisted report.",
  effect: "writes",
  access: "anyone",
  input: z.object({
    target: z.string().describe("The API's address, such as api.example.com."),
    refresh: z.boolean().default(false).describe("Grade again, though a public grade is stored."),
    document: documentSchema.optional().describe("A contract to use in place of the one that the host publishes."),
  }),
  output: runViewSchema,
  async handler({ target, refresh, document }, context) {
    const parsed = parseTarget(target);
    if (!document && (await isPublic(context.runtime, parsed))) return startPublicRun(context, parsed.host, refresh);
    return startUnlistedGrade(context, target, document && sourceOf(document));
  },
});
