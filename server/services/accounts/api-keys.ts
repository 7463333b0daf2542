import type { Database } from "@/db/client";
import type { Runtime } from "../../runtime/runtime";
import type { Key } from "../access";
import type { Account } from "./create-account";
import { LAST_USE_MS } from "./sessions";
import { hashOf, later, newToken } from "./tokens";

const PREFIX = "assay_";
const BEARER = new RegExp(`^bearer +(${PREFIX}[0-9a-f]{64}) *$`, "i");

export async function addKey(db: Database, { userId, workspaceId }: Account, name: string, scope: Key["scope"]) {
  const { token, hash } = newToken(PREFIX);
  const { id } = await db
    .insertInto("api_keys")
    .values({ workspace_id: workspaceId, created_by: userId, name, scope, hash, ending: token.slice(-4) })
    .returning("id")
    .executeTakeFirstOrThrow();
  return { id, key: token };
}

/** Undefined for anything but a live key. What is not shaped like one costs no query. */
export async function authenticateKey(
  { db, now }: Runtime,
  authorization: string | null | undefined,
): Promise<Key | undefined> {
  const [, token] = BEARER.exec(authorization ?? "") ?? [];
  if (!token) return undefined;
  const key = await db
    .selectFrom("api_keys")
    .select(["id", "workspace_id", "scope", "used_at"])
    .where("hash", "=", hashOf(token))
    .executeTakeFirst();
  if (!key) return undefined;
  if (!key.used_at || later(key.used_at, LAST_USE_MS) < now())
    await db.updateTable("api_keys").set({ used_at: now() }).where("id", "=", key.id).execute();
  return { via: "key", workspaceId: key.workspace_id, keyId: key.id, scope: key.scope };
}
