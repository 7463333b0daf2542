import { z } from "zod";
import { readText } from "../receipts/read";
import { receiptIdSchema } from "../receipts/schemas";
import { defineUseCase } from "../use-case";
import { GRADE_PARTS } from "./grade-parts";

export const getFixes = defineUseCase({
  name: "getFixes",
  description: "What to fix, as compact markdown for a coding agent.",
  effect: "reads",
  access: "anyone",
  input: z.object({ receiptId: receiptIdSchema }),
  output: z.object({ markdown: z.string() }),
  handler: async ({ receiptId }, context) => ({ markdown: await readText(context, receiptId, GRADE_PARTS.fixes) }),
});
