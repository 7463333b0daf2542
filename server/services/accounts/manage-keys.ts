import { z } from "zod";
import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import { readAccount } from "../../billing/ledger/accounts";
import { spentBy } from "../../billing/ledger/keys";
import type { Person } from "../access";
import { defineUseCase } from "../use-case";
import { addKey } from "./api-keys";
import { NOTHING, nameSchema } from "./schemas";
import { throttle } from "./throttle";

const scopeSchema = z.enum(["read", "full"]).describe("A read-only key changes nothing and starts no run.");

const mayRevoke = (actor: Person, createdBy: string) => actor.role === "owner" || actor.userId === createdBy;

/** Refuses a key that is not the actor's to revoke or limit. */
export async function keyInCharge(db: Database, actor: Person, keyId: string, deed: "revoke" | "limit"): Promise<void> {
  const key = await db
    .selectFrom("api_keys")
    .select("created_by")
    .where("id", "=", keyId)
    .where("workspace_id", "=", actor.workspaceId)
    .executeTakeFirstOrThrow(() => new Problem("not-found", "This workspace has no such API key."));
  if (!mayRevoke(actor, key.created_by))
    throw new Problem("forbidden", `Only an owner may ${deed} someone else's key.`);
}

export const createKey = defineUseCase({
  name: "createKey",
  description: "Create an API key for the workspace. This answer is the only place where it is ever shown.",
  effect: "writes",
  access: "person",
  input: z.object({ name: nameSchema.describe("What will use it."), scope: scopeSchema }),
  output: z.object({ id: z.string(), key: z.string() }),
  async handler({ name, scope }, { runtime, actor }) {
    await throttle(runtime.db, "key", actor.userId, 30);
    return addKey(runtime.db, actor, name, scope);
  },
});

export const listKeys = defineUseCase({
  name: "listKeys",
  description: "List the workspace's API keys, the newest first.",
  effect: "reads",
  access: "person",
  input: NOTHING,
  output: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      scope: scopeSchema,
      ending: z.string(),
      createdBy: z.string(),
      createdAt: z.string(),
      usedAt: z.string().nullable(),
      revocable: z.boolean(),
      ceiling: z.number().nullable(),
      spent: z.number(),
    }),
  ),
  async handler(_input, { runtime, actor }) {
    const rows = await runtime.db
      .selectFrom("api_keys")
      .innerJoin("users", "users.id", "created_by")
      .select(["api_keys.id", "name", "scope", "ending", "email", "created_by", "api_keys.created_at", "used_at"])
      .select(["ceiling", "spent", "spent_since"])
      .where("workspace_id", "=", actor.workspaceId)
      .orderBy("api_keys.created_at", "desc")
      .execute();
    const account = await readAccount(runtime.db, actor.workspaceId, runtime.now());
    return rows.map(({ email, created_by, created_at, used_at, ceiling, spent, spent_since, ...row }) => ({
      ...row,
      ceiling: ceiling === null ? null : Number(ceiling),
      spent: spentBy({ spent, spent_since }, account),
      createdBy: email,
      createdAt: created_at.toISOString(),
      usedAt: used_at?.toISOString() ?? null,
      revocable: mayRevoke(actor, created_by),
    }));
  },
});

export const revokeKey = defineUseCase({
  name: "revokeKey",
  description: "Revoke an API key: your own, or as an owner anyone's.",
  effect: "deletes",
  access: "person",
  input: z.object({ keyId: z.uuid().describe("The key's id, not the key.") }),
  output: NOTHING,
  async handler({ keyId }, { runtime: { db }, actor }) {
    await keyInCharge(db, actor, keyId, "revoke");
    await db.deleteFrom("api_keys").where("id", "=", keyId).execute();
    return {};
  },
});
