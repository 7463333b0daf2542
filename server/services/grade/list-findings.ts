import { z } from "zod";
import { Problem } from "@/lib/errors";
import type { Finding } from "@/lib/grade/result";
import { readList } from "../receipts/read";
import { receiptIdSchema } from "../receipts/schemas";
import { defineUseCase } from "../use-case";
import { GRADE_PARTS } from "./grade-parts";
import { readOpening } from "./reports";
import { findingSchema, sliceInput, sliceOf } from "./schemas";

export const listFindings = defineUseCase({
  name: "listFindings",
  description: "The findings of one check in a report, a page at a time.",
  effect: "reads",
  access: "anyone",
  input: z.object({ receiptId: receiptIdSchema, check: z.string(), ...sliceInput(100, 1000) }),
  output: sliceOf(findingSchema),
  async handler({ receiptId, check, offset, limit }, context) {
    const { totals } = await readOpening(context, receiptId);
    const total = Object.hasOwn(totals.findings, check) ? totals.findings[check] : undefined;
    if (total === undefined) throw new Problem("not-found", "This report has no such check.");
    return readList<Finding>(context, receiptId, GRADE_PARTS.findings(check), { offset, limit, total });
  },
});
