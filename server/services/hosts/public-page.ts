import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import { ownersOf } from "./proved";

/** Any one of a host's owners can unlist its page. */
export const unlistings = (db: Database, host: string) => ownersOf(db, host).select("id").where("unlisted", "=", true);

export async function requireListed(db: Database, host: string): Promise<void> {
  if (await unlistings(db, host).executeTakeFirst())
    throw new Problem("not-found", `The owner of ${host} has unlisted its public page.`);
}

/** The contract that an owner named last, for this very host and port. */
export async function namedContract(db: Database, host: string): Promise<string | undefined> {
  const named = await ownersOf(db, host)
    .select("contract_url")
    .where("host", "=", host)
    .where("contract_url", "is not", null)
    .orderBy("page_changed_at", "desc")
    .executeTakeFirst();
  return named?.contract_url ?? undefined;
}
