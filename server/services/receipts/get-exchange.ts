import { constants, createGunzip } from "node:zlib";
import { sql } from "kysely";
import { z } from "zod";
import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import type { BodyPreview } from "@/lib/grade/views";
import type { Digest } from "@/lib/receipt/format";
import { defineUseCase } from "../use-case";
import { readExchanges } from "./read";
import { exchangeViewSchema, receiptIdSchema } from "./schemas";

const PREVIEW_BYTES = 16 * 1024;

async function previewOf(db: Database, digest: Digest | undefined): Promise<BodyPreview | null> {
  if (!digest) return null;
  const { size, start } = await db
    .selectFrom("bodies")
    .select(["size", sql<Uint8Array>`substring(content for ${2 * PREVIEW_BYTES}::int)`.as("start")])
    .where("digest", "=", digest)
    .executeTakeFirstOrThrow();

  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of createGunzip({ finishFlush: constants.Z_SYNC_FLUSH }).end(start)) {
    chunks.push(chunk);
    length += chunk.length;
    if (length >= PREVIEW_BYTES) break;
  }
  const shown = Buffer.concat(chunks).subarray(0, PREVIEW_BYTES);
  const cut = shown.length < size;
  // As a stream, a character that the cut divides is left out.
  return { text: shown.includes(0) ? null : new TextDecoder().decode(shown, { stream: cut }), bytes: size, cut };
}

export const getExchange = defineUseCase({
  name: "getExchange",
  description: "One request in a receipt and what came of it, with the start of each body.",
  effect: "reads",
  access: "anyone",
  route: "GET /receipts/{receiptId}/exchange",
  abridgeable: true,
  input: z.object({ receiptId: receiptIdSchema, exchangeId: z.string().describe("As the receipt lists it.") }),
  output: exchangeViewSchema,
  async handler({ receiptId, exchangeId }, context) {
    const { runtime } = context;
    const exchange = (await readExchanges(context, receiptId)).find(({ id }) => id === exchangeId);
    if (!exchange) throw new Problem("not-found", "This receipt has no such exchange.");
    return {
      exchange,
      requestBody: await previewOf(runtime.db, exchange.request.body),
      responseBody: await previewOf(runtime.db, exchange.response?.body),
    };
  },
});
