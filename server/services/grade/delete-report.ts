import { z } from "zod";
import { Problem } from "@/lib/errors";
import { digestOf } from "../../core/evidence";
import { findReceipt } from "../receipts/read";
import { receiptIdSchema } from "../receipts/schemas";
import { deleteReceipts } from "../receipts/write";
import { defineUseCase } from "../use-case";

export const deleteReport = defineUseCase({
  name: "deleteReport",
  description: "Deletes an unlisted report, its receipt and the document behind it.",
  effect: "deletes",
  access: "anyone",
  input: z.object({
    receiptId: receiptIdSchema,
    token: z.string().describe("Given once, to whoever made the report."),
  }),
  output: z.object({ deleted: z.literal(true) }),
  async handler({ receiptId, token }, context) {
    const { runtime } = context;
    await findReceipt(context, receiptId);
    const match = await runtime.db
      .selectFrom("delete_tokens")
      .select("receipt_id")
      .where("token_hash", "=", digestOf(token))
      .executeTakeFirst();
    if (match?.receipt_id !== receiptId) throw new Problem("forbidden", "That token does not delete this report.");
    await deleteReceipts(runtime.db, [receiptId]);
    return { deleted: true as const };
  },
});
