import { Problem } from "@/lib/errors";

/** Bodies are held before any rate limit is met, so all that are on their way in share one bound. */
const MAX_ARRIVING_BYTES = 512 * 2 ** 20;
/** Ordinary calls must go on working while uploads fill that bound. */
const SMALL_BYTES = 64 * 1024;
let arriving = 0;

const brokeOff = () => Promise.reject(new Problem("bad-input", "The request broke off before its end."));

/** Refuses a body by its declared length before any of it is read, and otherwise as soon as it passes the limit. */
export async function readBody(request: Request, maxBytes: number, what: string): Promise<Buffer<ArrayBuffer>> {
  const tooLarge = () => new Problem("too-large", `${what} may be ${maxBytes / 2 ** 20} MB at most.`);
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge();
  const reader = request.body?.getReader();
  const chunks: Uint8Array[] = [];
  let length = 0;
  try {
    while (reader) {
      const { value } = await reader.read().catch(brokeOff);
      if (!value) break;
      chunks.push(value);
      length += value.length;
      arriving += value.length;
      if (length > maxBytes) throw tooLarge();
      if (length > SMALL_BYTES && arriving > MAX_ARRIVING_BYTES) {
        throw new Problem("unavailable", "This server is receiving as much as it can take; try again in a moment.", 10);
      }
    }
    return Buffer.concat(chunks);
  } finally {
    arriving -= length;
  }
}
