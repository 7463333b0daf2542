import { createGunzip } from "node:zlib";
import type { Database } from "@/db/client";
import { bodiesNamedBy, type Digest, RECEIPT_FORMAT } from "@/lib/receipt/format";
import type { Context } from "../use-case";
import { evidenceTextOf, readStoredReceipt, type StoredReceipt } from "./read";
import { unpackTexts } from "./template";

export type Pieces = AsyncIterable<Buffer | string>;

export const unpacked = (packed: Uint8Array): AsyncIterable<Buffer> =>
  createGunzip({ chunkSize: 192 * 1024 }).end(packed);

async function* base64(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let rest = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = Buffer.concat([rest, chunk]);
    const whole = bytes.length - (bytes.length % 3);
    yield bytes.toString("base64", 0, whole);
    rest = bytes.subarray(whole);
  }
  yield rest.toString("base64");
}

/**
 * The text that `receiptText` would give, piece by piece: a receipt can be a hundred megabytes. Bodies that the
 * reader `has` are left out. Returns the digests of all that it names.
 */
export async function* piecesOf(
  db: Database,
  stored: StoredReceipt,
  has?: Set<Digest>,
): AsyncGenerator<Buffer | string, Set<Digest>> {
  const { digest, kid, signature, body, template } = stored;
  const evidence = await evidenceTextOf(stored);
  yield `{"format":"${RECEIPT_FORMAT}","body":`;
  if (template === null) yield* unpacked(body);
  else yield unpackTexts(body, template).bodyText;
  yield `,"digest":"${digest}","signature":${JSON.stringify({ kid, value: signature })},"evidence":${evidence},"bodies":{`;
  const named = bodiesNamedBy(JSON.parse(evidence));
  const wanted = [...named].filter((name) => !has?.has(name)).sort();
  for (const [index, name] of wanted.entries()) {
    const { content } = await db
      .selectFrom("bodies")
      .select("content")
      .where("digest", "=", name)
      .executeTakeFirstOrThrow();
    yield `${index === 0 ? "" : ","}"${name}":"`;
    yield* base64(unpacked(content));
    yield `"`;
  }
  yield "}}";
  return named;
}

export const receiptPieces = async (context: Context, id: string): Promise<Pieces> =>
  piecesOf(context.runtime.db, await readStoredReceipt(context, id));
