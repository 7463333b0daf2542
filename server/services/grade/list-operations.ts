import { z } from "zod";
import type { OperationResult } from "@/lib/grade/result";
import { readList } from "../receipts/read";
import { receiptIdSchema } from "../receipts/schemas";
import { defineUseCase } from "../use-case";
import { GRADE_PARTS } from "./grade-parts";
import { readOpening } from "./reports";
import { operationSchema, sliceInput, sliceOf } from "./schemas";

/** Twice what the largest public API has. */
const MOST_AT_ONCE = 50_000;

export const listOperations = defineUseCase({
  name: "listOperations",
  description: "The operations of a report: all of them, unless a limit is given.",
  effect: "reads",
  access: "anyone",
  input: z.object({ receiptId: receiptIdSchema, ...sliceInput(MOST_AT_ONCE, MOST_AT_ONCE) }),
  output: sliceOf(operationSchema),
  async handler({ receiptId, offset, limit }, context) {
    const total = (await readOpening(context, receiptId)).totals.operations;
    return readList<OperationResult>(context, receiptId, GRADE_PARTS.operations, { offset, limit, total });
  },
});
