import { z } from "zod";
import { receiptIdSchema } from "../receipts/schemas";
import { defineUseCase } from "../use-case";
import { readReport } from "./reports";
import { reportViewSchema } from "./schemas";

export const getReport = defineUseCase({
  name: "getReport",
  description: "The report in a receipt, with the first findings of each check and the first operations.",
  effect: "reads",
  access: "anyone",
  input: z.object({ receiptId: receiptIdSchema }),
  output: reportViewSchema,
  handler: ({ receiptId }, context) => readReport(context, receiptId),
});
