import { createGunzip } from "node:zlib";
import { RECEIPT_FORMAT } from "@/lib/receipt/format";
import type { Runtime } from "../../runtime/runtime";
import { findReceipt, readPackedTexts } from "./read";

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

/** The text that `receiptText` would give, piece by piece: a receipt can be a hundred megabytes. */
export async function receiptPieces(runtime: Runtime, id: string): Promise<AsyncIterable<Buffer | string>> {
  const { db } = runtime;
  const { digest, signature } = await findReceipt(runtime, id);
  const named = await db.selectFrom("receipt_bodies").select("digest").where("receipt_id", "=", id).execute();
  const { body, evidence } = await readPackedTexts(runtime, id);

  return (async function* () {
    yield `{"format":"${RECEIPT_FORMAT}","body":`;
    yield* unpacked(body);
    yield `,"digest":"${digest}","signature":${JSON.stringify(signature)},"evidence":`;
    yield* unpacked(evidence);
    yield `,"bodies":{`;
    for (const [index, name] of named
      .map((row) => row.digest)
      .sort()
      .entries()) {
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
  })();
}
