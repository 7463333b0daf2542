import { z } from "zod";
import { bodiesNamedBy, type Exchange } from "@/lib/receipt/format";
import { type Context, defineUseCase } from "../use-case";
import { anyOf } from "./bodies";
import { FACTS_PART, factsOf, type ReceiptFacts } from "./pack";
import { findReceipt, readJson, readTexts } from "./read";
import { receiptIdSchema, receiptViewSchema } from "./schemas";

/** A small receipt stores no views of itself. */
async function workOutFacts(context: Context, id: string): Promise<ReceiptFacts> {
  const texts = await readTexts(context, id);
  const exchanges: Exchange[] = JSON.parse(texts.evidenceText);
  const bodies = await context.runtime.db
    .selectFrom("bodies")
    .select("size")
    .where("digest", "=", anyOf([...bodiesNamedBy(exchanges)]))
    .execute();
  const { result: _result, ...body } = JSON.parse(texts.bodyText);
  return factsOf(body, exchanges, texts, bodies);
}

export const getReceipt = defineUseCase({
  name: "getReceipt",
  description: "Who issued a receipt and when, its digests and signature, and a line for each exchange in it.",
  effect: "reads",
  access: "anyone",
  route: "GET /receipts/{receiptId}",
  abridgeable: true,
  input: z.object({ receiptId: receiptIdSchema }),
  output: receiptViewSchema,
  async handler({ receiptId }, context) {
    const { hasParts, kind: _kind, issuedAt: _issuedAt, ...keeping } = await findReceipt(context, receiptId);
    const facts = hasParts
      ? await readJson<ReceiptFacts>(context, receiptId, FACTS_PART)
      : await workOutFacts(context, receiptId);
    return { ...facts, receiptId, ...keeping };
  },
});
