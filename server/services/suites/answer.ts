import { z } from "zod";
import { clip } from "@/lib/clip";
import { VERDICTS } from "@/lib/receipt/listing";
import { iterationsOf } from "@/lib/suite/result";
import type { SuiteRun } from "../../core/suite/run";

/** With the rest, an answer stays under 2,000 tokens. */
const FAILURE_CHARACTERS = 3000;

const failureSchema = z.object({
  id: z.string(),
  row: z.number().optional().describe("Of the iteration data, from 1."),
  detail: z.string(),
  cause: z
    .enum(["unreachable", "unsent", "inconclusive"])
    .optional()
    .describe("Set when no whole reply was there to judge."),
});

export const answerSchema = z.object({
  passed: z.boolean().describe("Every requirement ran and passed."),
  digest: z.string().describe("The hex SHA-256 of the spec that was run."),
  verdict: z.enum(VERDICTS).describe("`indeterminate` has not passed, but says nothing against the target."),
  name: z.string(),
  version: z.string(),
  target: z.string(),
  environment: z.string().optional(),
  seed: z.number(),
  dataDigest: z.string().optional(),
  counts: z.object({ pass: z.number(), fail: z.number(), skipped: z.number() }),
  failures: z.array(failureSchema).describe("The first of them; `counts` has their number, and the receipt all."),
  notes: z.array(z.string()).describe("What kept steps from running."),
  signed: z.boolean().describe("False for a run on the caller's own machine, which has no receipt."),
  receiptId: z.string().optional(),
  reportUrl: z.string().optional().describe("The run's page."),
  receiptUrl: z.string().optional().describe("The whole signed receipt. It needs the key, unless it is shared."),
});

export type SuiteAnswer = z.output<typeof answerSchema>;

export function answerOf({ input, result }: SuiteRun, notes: string[]): SuiteAnswer {
  const { passed, digest, name, version, target, environment, dataDigest, counts, iterations } = result;
  const failed = iterationsOf(result).flatMap(({ requirements }, index) =>
    requirements
      .filter(({ verdict }) => verdict === "fail")
      .map(({ id, detail, cause }) => ({ id, row: iterations && index + 1, detail: clip(detail, 400), cause })),
  );
  const isBlamed = failed.some(({ cause }) => cause === undefined || cause === "unreachable");
  let room = FAILURE_CHARACTERS;
  return {
    passed,
    digest,
    verdict: passed ? "pass" : isBlamed ? "fail" : "indeterminate",
    name: clip(name, 200),
    version: clip(version, 50),
    target: clip(target, 500),
    environment,
    seed: input.seed,
    dataDigest,
    counts,
    failures: failed.filter((failure) => {
      room -= JSON.stringify(failure).length;
      return room >= 0;
    }),
    notes,
    signed: false,
  };
}
