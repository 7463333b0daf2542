import { z } from "zod";
import { defineUseCase } from "../use-case";
import { FACTS_PART, type ReceiptFacts } from "./pack";
import { findReceipt, readJson } from "./read";
import { receiptIdSchema, receiptViewSchema } from "./schemas";

export const getReceipt = defineUseCase({
  name: "getReceipt",
  description: "Who issued a receipt and when, its digests and signature, and a line for each exchange in it.",
  effect: "reads",
  access: "anyone",
  input: z.object({ receiptId: receiptIdSchema }),
  output: receiptViewSchema,
  async handler({ receiptId }, { runtime }) {
    const { digest, signature, expiresAt } = await findReceipt(runtime, receiptId);
    const facts = await readJson<ReceiptFacts>(runtime, receiptId, FACTS_PART);
    return { ...facts, receiptId, digest, signature, expiresAt };
  },
});
