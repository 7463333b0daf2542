import { z } from "zod";
import type { BodyPreview, ExchangeView, ReceiptView } from "@/lib/grade/views";
import type { Digest } from "@/lib/receipt/format";

/** Any text, so that a mistyped id is "not found" like any other. */
export const receiptIdSchema = z.string().describe("The first 32 hex digits of the receipt's digest.");

const digest: z.ZodType<Digest> = z.templateLiteral(["sha256:", z.string()]);
const headers = z.record(z.string(), z.string());

export const receiptViewSchema: z.ZodType<ReceiptView> = z.object({
  receiptId: z.string(),
  kind: z.string(),
  issuedAt: z.string(),
  issuer: z.string().nullable(),
  commit: z.string(),
  judge: z.string(),
  input: z.looseObject({ target: z.string() }),
  digest,
  evidenceDigest: digest,
  previous: digest.nullable(),
  signature: z.object({ kid: z.string(), value: z.string() }),
  expiresAt: z.string().nullable(),
  visibility: z.enum(["public", "private", "shared"]),
  own: z.boolean().describe("It belongs to the caller's workspace."),
  label: z.string().nullable(),
  monitor: z.object({ id: z.string(), name: z.string() }).nullable(),
  bytes: z.number(),
  exchanges: z.array(
    z.object({
      id: z.string(),
      method: z.string(),
      url: z.string(),
      status: z.number().nullable(),
      failure: z.string().nullable(),
      ms: z.number(),
    }),
  ),
});

const preview: z.ZodType<BodyPreview> = z.object({ text: z.string().nullable(), bytes: z.number(), cut: z.boolean() });

export const exchangeViewSchema: z.ZodType<ExchangeView> = z.object({
  exchange: z.looseObject({
    id: z.string(),
    request: z.object({ method: z.string(), url: z.string(), headers, body: digest.optional() }),
    response: z.looseObject({ status: z.number(), headers, body: digest }).optional(),
    ms: z.number(),
  }),
  requestBody: preview.nullable(),
  responseBody: preview.nullable(),
});
