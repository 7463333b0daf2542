import { ReadableStream as NodeStream } from "node:stream/web";

export type Pieces = AsyncIterable<Uint8Array | string>;

async function* bytesOf(pieces: Pieces) {
  for await (const piece of pieces) yield typeof piece === "string" ? Buffer.from(piece) : piece;
}

/** Reads no faster than the client. Not `Readable.toWeb`, which throws uncaught when a client leaves mid-download. */
export const streamOf = (pieces: Pieces) => NodeStream.from(bytesOf(pieces)) as ReadableStream<Uint8Array>;
