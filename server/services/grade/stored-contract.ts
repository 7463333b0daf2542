import type { Database } from "@/db/client";
import { bodiesNamedBy, type Exchange } from "@/lib/receipt/format";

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
