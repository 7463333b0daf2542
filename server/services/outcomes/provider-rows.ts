import type { Selectable } from "kysely";
import { z } from "zod";
import type { Database } from "@/db/client";
import type { Tables } from "@/db/tables";
import { redactedUrl } from "../../core/outcome/redact";
import { PROVIDER_FIELDS, type ProviderRequest } from "../../core/outcome/request";
import type { Runtime } from "../../runtime/runtime";

export type ProviderRow = Selectable<Tables["private_providers"]>;

export const privateProviderSchema = z.object({
  id: z.string(),
  ...PROVIDER_FIELDS,
  url: z.string().describe("With its query's values redacted."),
  credential: z.string(),
  createdAt: z.string(),
});

export type PrivateProvider = z.output<typeof privateProviderSchema>;

export const providersOf = (db: Database, workspaceId: string) =>
  db.selectFrom("private_providers").selectAll().where("workspace_id", "=", workspaceId);

export const sealOf = (id: string): string => `private provider ${id}`;

/** As a request would have given it. */
export const definitionOf = ({ vault }: Runtime, row: ProviderRow): ProviderRequest & { url: string } => ({
  ...JSON.parse(row.settings),
  name: row.name,
  url: vault.open(row.url, sealOf(row.id)),
});

export function viewOf(runtime: Runtime, row: ProviderRow): PrivateProvider {
  const definition = definitionOf(runtime, row);
  const { id, credential } = row;
  return { id, ...definition, url: redactedUrl(definition.url), credential, createdAt: row.created_at.toISOString() };
}
