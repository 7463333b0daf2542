import type { Runtime } from "../../runtime/runtime";
import { anyOf } from "../receipts/bodies";
import { sealOf } from "./rows";

/** As `{{env.NAME}}` is spelt where it reads a process's environment. */
export const SECRET_NAME = /^[A-Za-z_]\w*$/;

/** The only way from a stored secret to a suite: of these names, those that were stored for this origin, oldest first. */
export async function secretsFor(
  { db, vault }: Runtime,
  workspaceId: string,
  origin: string,
  names: string[],
): Promise<Record<string, string>> {
  const rows = await db
    .selectFrom("credentials")
    .selectAll()
    .where("workspace_id", "=", workspaceId)
    .where("type", "=", "secret")
    .where("origin", "=", origin)
    .where("name", "=", anyOf(names.filter((name) => SECRET_NAME.test(name))))
    .orderBy("updated_at")
    .execute();
  return Object.fromEntries(rows.map((row) => [row.name, vault.open(row.secret, sealOf(row))]));
}

export const noSuchSecret = (name: string, origin: string): string =>
  `This workspace has no secret named ${name} for ${origin}; store it on the dashboard's Credentials page.`;
