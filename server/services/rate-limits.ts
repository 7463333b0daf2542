import { sql } from "kysely";
import type { Database } from "@/db/client";
import { secondsFromNow, secondsSince } from "@/db/time";
import { Problem } from "@/lib/errors";

export interface RateLimit {
  key: string;
  perMinute: number;
  /** The start of the refusal's sentence. */
  refusal: string;
}

export function tooSoon(refusal: string, secondsLeft: number): Problem {
  const seconds = Math.max(1, Math.ceil(secondsLeft));
  return new Problem("rate-limited", `${refusal}; try again in ${seconds} second${seconds === 1 ? "" : "s"}.`, seconds);
}

/** Counts one use in a single statement, so that the limit holds across processes. */
export async function spend(db: Database, { key, perMinute, refusal }: RateLimit): Promise<void> {
  const lapsed = sql`rate_limits.resets_at <= now()`;
  const { used, sinceReset } = await db
    .insertInto("rate_limits")
    .values({ key, used: 1, resets_at: secondsFromNow(60) })
    .onConflict((conflict) =>
      conflict.column("key").doUpdateSet({
        used: sql`case when ${lapsed} then 1 else rate_limits.used + 1 end`,
        resets_at: sql`case when ${lapsed} then excluded.resets_at else rate_limits.resets_at end`,
      }),
    )
    .returning(["used", secondsSince("resets_at").as("sinceReset")])
    .executeTakeFirstOrThrow();
  if (used > perMinute) throw tooSoon(refusal, Math.min(-sinceReset, 60));
}

export async function refund(db: Database, { key }: RateLimit): Promise<void> {
  await db.updateTable("rate_limits").set({ used: sql`greatest(used - 1, 0)` }).where("key", "=", key).execute();
}
