import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { Problem } from "@/lib/errors";
import type { Slice } from "@/lib/grade/views";
import type { Exchange } from "@/lib/receipt/format";
import type { Runtime } from "../../runtime/runtime";
import { CHUNK_ITEMS, chunkName } from "./pack";

const noSuchReceipt = () => new Problem("not-found", "There is no such receipt; it may have expired or been deleted.");

const unpack = async (packed: Uint8Array) => (await promisify(gunzip)(packed)).toString();

/** Every read of a receipt starts here, so that an expired one is gone even before it is swept. */
export function visibleReceipt({ db, now }: Runtime, id: string) {
  if (!/^[0-9a-f]{32}$/.test(id)) throw noSuchReceipt();
  return db
    .selectFrom("receipts")
    .where("receipts.id", "=", id)
    .where((row) => row.or([row("expires_at", "is", null), row("expires_at", ">", now())]));
}

export async function findReceipt(runtime: Runtime, id: string) {
  const row = await visibleReceipt(runtime, id)
    .select(["digest", "kid", "signature", "issued_at", "expires_at"])
    .executeTakeFirstOrThrow(noSuchReceipt);
  return {
    digest: row.digest,
    signature: { kid: row.kid, value: row.signature },
    issuedAt: row.issued_at.toISOString(),
    expiresAt: row.expires_at?.toISOString() ?? null,
  };
}

export const readPackedTexts = (runtime: Runtime, id: string) =>
  visibleReceipt(runtime, id).select(["body", "evidence"]).executeTakeFirstOrThrow(noSuchReceipt);

export async function readExchanges(runtime: Runtime, id: string): Promise<Exchange[]> {
  const { evidence } = await visibleReceipt(runtime, id).select("evidence").executeTakeFirstOrThrow(noSuchReceipt);
  return JSON.parse(await unpack(evidence));
}

/** As it is stored: gzip. */
export async function readPart(runtime: Runtime, id: string, name: string): Promise<Uint8Array> {
  const { content } = await visibleReceipt(runtime, id)
    .innerJoin("receipt_parts", "receipt_id", "receipts.id")
    .select("content")
    .where("name", "=", name)
    .executeTakeFirstOrThrow(noSuchReceipt);
  return content;
}

export const readText = async (runtime: Runtime, id: string, name: string): Promise<string> =>
  unpack(await readPart(runtime, id, name));

export const readJson = async <Value>(runtime: Runtime, id: string, name: string): Promise<Value> =>
  JSON.parse(await readText(runtime, id, name));

/** Reads only the chunks that the slice touches, one at a time, so that other requests are served in between. */
export async function readList<Item>(
  runtime: Runtime,
  id: string,
  list: string,
  { offset, limit, total }: { offset: number; limit: number; total: number },
): Promise<Slice<Item>> {
  const end = Math.min(offset + limit, total);
  const items: Item[] = [];
  for (let start = offset - (offset % CHUNK_ITEMS); start < end; start += CHUNK_ITEMS) {
    const chunk = await readJson<Item[]>(runtime, id, chunkName(list, start));
    items.push(...chunk.slice(Math.max(offset - start, 0), end - start));
  }
  return { items, total };
}
