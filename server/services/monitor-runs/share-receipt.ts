import { z } from "zod";
import { receiptPath } from "@/lib/grade/views";
import { findReceipt, noSuchReceipt } from "../receipts/read";
import { receiptIdSchema } from "../receipts/schemas";
import { defineUseCase } from "../use-case";

export const shareReceipt = defineUseCase({
  name: "shareReceipt",
  description: "Lets anyone with its address read one run's receipt, replies included, or makes it private again.",
  effect: "writes",
  access: "workspace",
  route: "PUT /receipts/{receiptId}/sharing",
  input: z.object({
    receiptId: receiptIdSchema,
    shared: z.boolean().default(true).describe("False makes it private again."),
  }),
  output: z.object({ shared: z.boolean(), url: z.string() }),
  async handler({ receiptId, shared }, context) {
    const { db, settings } = context.runtime;
    if (!(await findReceipt(context, receiptId)).own) throw noSuchReceipt();
    await db.updateTable("receipts").set({ shared }).where("id", "=", receiptId).execute();
    return { shared, url: settings.url + receiptPath(receiptId) };
  },
});
