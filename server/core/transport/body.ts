import { pipeline, type Transform } from "node:stream";
import { createBrotliDecompress, createGunzip, createInflate, createInflateRaw } from "node:zlib";
import type { Exchange } from "@/lib/receipt/format";
import { Failure } from "./failure";

export interface Body {
  bytes: Buffer;
  truncated?: NonNullable<Exchange["response"]>["truncated"];
}

type Chunks = AsyncIterable<Buffer>;

export const ACCEPT_ENCODING = "gzip, deflate, br";
const MAX_CODINGS = 3;
const ZLIB_METHOD = 8;

const DECODERS = new Map<string, (start: Buffer) => Transform>([
  ["gzip", () => createGunzip()],
  ["x-gzip", () => createGunzip()],
  ["br", () => createBrotliDecompress()],
  // Servers disagree on whether "deflate" has the zlib wrapper.
  ["deflate", (start) => (start.readUInt8() % 16 === ZLIB_METHOD ? createInflate() : createInflateRaw())],
]);

async function* decode(source: Chunks, coding: string): Chunks {
  const rest = source[Symbol.asyncIterator]();
  const first = await rest.next();
  // A reply to HEAD, for one, names a coding and has no body.
  if (first.done) return;
  const decoder = DECODERS.get(coding)?.(first.value);
  if (!decoder) throw new Error(`The ${coding} coding was not asked for.`);
  decoder.write(first.value);
  yield* pipeline({ [Symbol.asyncIterator]: () => rest }, decoder, () => {});
}

/** Other words, such as "identity" or a misplaced "utf-8", leave the bytes as they are. */
const codingsOf = (header = "") => header.toLowerCase().match(/\b(x-gzip|gzip|deflate|br|zstd|compress)\b/g) ?? [];

/** Reads a body up to `maxBytes` after decompression. One that stops early is returned as far as it came. */
export async function readBody(
  source: Chunks,
  encoding: string | undefined,
  maxBytes: number,
  isComplete?: (soFar: Uint8Array) => boolean,
): Promise<Body> {
  const codings: string[] = codingsOf(encoding);
  if (codings.length > MAX_CODINGS) return { bytes: Buffer.alloc(0), truncated: "broken" };
  const chunks: Buffer[] = [];
  let size = 0;
  const soFar = () => Buffer.concat(chunks, Math.min(size, maxBytes));
  // An event stream may send its headers and then nothing, which can be all that the caller wants.
  if (isComplete?.(soFar())) return { bytes: soFar() };
  try {
    for await (const chunk of codings.reduceRight(decode, source)) {
      chunks.push(chunk);
      size += chunk.length;
      if (isComplete?.(soFar())) break;
      if (size > maxBytes) return { bytes: soFar(), truncated: "size" };
    }
    return { bytes: soFar() };
  } catch (error) {
    return { bytes: soFar(), truncated: error instanceof Failure ? "time" : "broken" };
  }
}
