import { z } from "zod";
import { Problem } from "@/lib/errors";
import { outcomeResultSchema } from "@/lib/outcome/result";
import type { SuiteResult } from "@/lib/suite/result";
import { effectResultSchema } from "../effects/verifications";
import { defineUseCase } from "../use-case";
import { findReceipt, readTexts } from "./read";
import { receiptIdSchema } from "./schemas";

const requirements = z.array(
  z.object({
    id: z.string(),
    verdict: z.enum(["pass", "fail", "skipped"]),
    detail: z.string(),
    cause: z.enum(["unreachable", "unsent", "inconclusive"]).optional(),
    misses: z.array(z.object({ what: z.string(), expected: z.string(), seen: z.string() })).optional(),
    exchange: z.string().optional(),
    request: z.object({ method: z.string(), url: z.string() }).optional(),
    status: z.number().optional(),
  }),
);

const suiteResultSchema: z.ZodType<SuiteResult> = z.object({
  name: z.string(),
  version: z.string(),
  digest: z.string(),
  target: z.string(),
  environment: z.string().optional(),
  passed: z.boolean(),
  counts: z.object({ pass: z.number(), fail: z.number(), skipped: z.number() }),
  requirements: requirements.optional(),
  dataDigest: z.string().optional(),
  iterations: z.array(z.object({ passed: z.boolean(), requirements })).optional(),
});

export const getReceiptResult = defineUseCase({
  name: "getReceiptResult",
  description:
    "The result in the receipt of a request, a suite, an outcome or an effect, or the reason in that of a run that was not made.",
  effect: "reads",
  access: "anyone",
  route: "GET /receipts/{receiptId}/result",
  abridgeable: true,
  input: z.object({ receiptId: receiptIdSchema }),
  output: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("suite"), result: suiteResultSchema }),
    z.object({ kind: z.literal("outcome"), result: outcomeResultSchema }),
    z.object({ kind: z.literal("effect"), result: effectResultSchema }),
    z.object({ kind: z.literal("no-run"), result: z.object({ reason: z.string() }) }),
  ]),
  async handler({ receiptId }, context) {
    const { kind } = await findReceipt(context, receiptId);
    if (kind !== "suite" && kind !== "outcome" && kind !== "effect" && kind !== "no-run") {
      throw new Problem("not-found", `This is the receipt of a ${kind}; read it as a report.`);
    }
    return {
      kind: kind as "suite" | "outcome" | "effect" | "no-run",
      result: JSON.parse((await readTexts(context, receiptId)).bodyText).result,
    };
  },
});
