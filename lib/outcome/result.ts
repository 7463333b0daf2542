import { z } from "zod";
import type { Digest } from "../receipt/format";
import { REASONS, type Reason } from "./wording";

const digest: z.ZodType<Digest> = z.templateLiteral(["sha256:", z.string()]);

const policySchema = z.object({
  max_price_usd: z.number(),
  max_latency_ms: z.number(),
  minimum_agreement: z.number(),
  numeric_tolerance_percent: z.number(),
});

export type Policy = z.output<typeof policySchema>;

/** What a receipt keeps of a request. No address in it has its query's values. */
export interface OutcomeInput {
  /** The goal, by which the receipt is shown. */
  target: string;
  /** In order of name. */
  providers: ProviderInput[];
  policy: Policy;
  fixture?: true;
}

export interface ProviderInput {
  name: string;
  url: string;
  urlDigest: Digest;
  resultPath: string;
  schema?: unknown;
  priceUsd: number;
  private?: true;
}

const providerSchema = z.object({
  name: z.string(),
  standing: z
    .enum(["chosen", "agreed", "unconfirmed", "rejected"])
    .describe("`unconfirmed` gave a usable value, in a group that did not win."),
  reason: z
    .enum(Object.keys(REASONS) as Reason[])
    .optional()
    .describe("Why it was rejected."),
  detail: z.string().optional().describe("The reason, as a sentence."),
  url: z.string().describe("With its query's values redacted."),
  urlDigest: digest.describe("Of the exact URL."),
  resolvedOrigin: z.string().nullable().describe("The origin that answered, after redirects."),
  resultPath: z.string(),
  schemaDigest: digest.nullable(),
  replyDigest: digest.nullable().describe("Of the body as the receipt records it."),
  valueDigest: digest.nullable().describe("Of the value's canonical JSON."),
  preview: z.string().nullable().describe("The start of the value's canonical JSON. Only `result` is verified."),
  status: z.number().nullable(),
  latencyMs: z.number().nullable().describe("Null when it was not called."),
  priceUsd: z.number(),
  private: z.literal(true).optional().describe("Called with the workspace's stored credential."),
});

export const outcomeResultSchema = z.object({
  verdict: z.enum(["VERIFIED", "UNVERIFIED"]),
  result: z
    .unknown()
    .optional()
    .describe("The verified value; absent when UNVERIFIED. An integer past 2^53 is a string of all its digits."),
  resultJson: z
    .string()
    .optional()
    .describe("The value as exact JSON text, when it holds a number that a double cannot."),
  provider: z.string().optional().describe("The name of the provider whose value it is; absent when UNVERIFIED."),
  summary: z.string(),
  goal: z.string(),
  agreement: z.object({
    count: z.number().describe("The size of the largest group in which every pair agrees."),
    providers: z.array(z.string()),
    rivals: z.array(z.string()).describe("A group as large with no member in common, which refuses the verdict."),
  }),
  providers: z.array(providerSchema).describe("In order of name."),
  policy: policySchema,
  payment: z.object({
    quotedUsd: z.number().describe("The sum of the quoted prices of the providers that were called."),
    paidUsd: z.literal(0),
    note: z.string(),
  }),
  fixture: z.literal(true).optional().describe("The providers are Assay's own made-up ones."),
});

export type OutcomeResult = z.output<typeof outcomeResultSchema>;
export type ProviderResult = z.output<typeof providerSchema>;
