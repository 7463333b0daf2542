import type { Selectable } from "kysely";
import { z } from "zod";
import type { Database } from "@/db/client";
import type { Tables } from "@/db/tables";
import { ADAPTERS, type Source } from "@/lib/effect/result";
import { Problem } from "@/lib/errors";
import type { Vault } from "../../runtime/vault";
import { isUuid } from "../monitors/fields";

export type ConnectionRow = Selectable<Tables["effect_connections"]>;

export const connectionSchema = z.object({
  id: z.string(),
  name: z.string(),
  adapter: z.enum(ADAPTERS),
  url: z.string().optional(),
  repositories: z.array(z.string()).optional(),
  itemsPath: z.string().optional(),
  markerField: z.string().optional(),
  idField: z.string().optional(),
  nextPath: z.string().optional(),
  cursorParameter: z.string().optional(),
  unpaged: z.boolean().optional(),
  header: z.string().optional(),
  hasSecret: z.boolean(),
  createdAt: z.string(),
});

export type ConnectionView = z.output<typeof connectionSchema>;

export const sourceOf = ({ source }: ConnectionRow): Source => JSON.parse(source);

export function connectionView(row: ConnectionRow): ConnectionView {
  const { id, name, secret, created_at } = row;
  return { id, name, ...sourceOf(row), hasSecret: secret !== null, createdAt: created_at.toISOString() };
}

/** A secret is sealed to its scope, so it does not open once that is changed in its row. */
export const sealOf = ({ id, source }: Pick<ConnectionRow, "id" | "source">): string => `connection ${id} ${source}`;

export function secretHeadersOf(vault: Vault, row: ConnectionRow): Record<string, string> {
  if (!row.secret) return {};
  const secret = vault.open(row.secret, sealOf(row));
  const { header } = connectionView(row);
  return header ? { [header]: secret } : { authorization: `Bearer ${secret}` };
}

export const connectionsOf = (db: Database, workspaceId: string) =>
  db.selectFrom("effect_connections").selectAll().where("workspace_id", "=", workspaceId);

const noSuchConnection = () => new Problem("not-found", "This workspace has no such connection.");

export async function findConnection(db: Database, workspaceId: string, id: string): Promise<ConnectionRow> {
  if (!isUuid(id)) throw noSuchConnection();
  return connectionsOf(db, workspaceId).where("id", "=", id).executeTakeFirstOrThrow(noSuchConnection);
}
