import type { Database } from "@/db/client";
import { bodiesNamedBy, type Digest, type Exchange } from "@/lib/receipt/format";

/** A document as a receipt keeps it: its exchanges, main file first, and their bodies in gzip. */
export interface StoredContract {
  exchanges: Exchange[];
  bodies: { digest: Digest; content: Uint8Array }[];
}

export const isSameContract = (a: Exchange[], b: Exchange[]): boolean =>
  `${[...bodiesNamedBy(a)]}` === `${[...bodiesNamedBy(b)]}`;

/** A contract's exchanges with their bodies as they are stored, for a job to read. */
export const storedContract = async (db: Database, exchanges: Exchange[]) => ({
  exchanges,
  bodies: await db
    .selectFrom("bodies")
    .select(["digest", "content"])
    .where("digest", "in", [...bodiesNamedBy(exchanges)])
    .execute(),
});
