import type { Database } from "@/db/client";
import type { KeySet, PublicKey } from "@/lib/receipt/format";
import type { Runtime } from "../../runtime/runtime";

export async function publishKey(db: Database, { kid, x }: PublicKey): Promise<void> {
  await db
    .insertInto("signing_keys")
    .values({ kid, x })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** The key in use, and every key that any instance on this database has used, newest first. */
export async function publishedKeys({ db, signer }: Runtime): Promise<KeySet> {
  await publishKey(db, (await signer()).publicKey);
  const rows = await db.selectFrom("signing_keys").select(["kid", "x"]).orderBy("created_at", "desc").execute();
  return { keys: rows.map((row) => ({ kty: "OKP", crv: "Ed25519", ...row, alg: "EdDSA", use: "sig" })) };
}
