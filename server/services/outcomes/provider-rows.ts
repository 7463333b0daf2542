import type { Selectable } from "kysely";
import { z } from "zod";
import type { Database } from "@/db/client";
import type { Tables } from "@/db/tables";
import { redactedUrl } from "../../core/outcome/redact";
import { PROVIDER_FIELDS } from "../../core/outcome/request";
import type { Runtime } from "../../runtime/runtime";

export type ProviderRow = Selectable<Tables["private_providers"]>;

const { name, url, result_path, expected_schema, price_usd } = PROVIDER_FIELDS;

export const PRIVATE_FIELDS = {
  name,
  url,
  resultPath: result_path,
  expectedSchema: expected_schema,
  priceUsd: price_usd,
};

export const privateProviderSchema = z.object({
  id: z.string(),
  ...PRIVATE_FIELDS,
  url: z.string().describe("With its query's values redacted."),
  credential: z.string(),
  createdAt: z.string(),
});

export type PrivateProvider = z.output<typeof privateProviderSchema>;

export const providersOf = (db: Database, workspaceId: string) =>
  db.selectFrom("private_providers").selectAll().where("workspace_id", "=", workspaceId);

export async function providerNamesOf(db: Database, workspaceId: string): Promise<Set<string>> {
  const rows = await providersOf(db, workspaceId).clearSelect().select("name").execute();
  return new Set(rows.map(({ name }) => name));
}

export const noSuchName = (name: string): string =>
  `The provider "${name}" needs a url, as this workspace has no private provider of that name.`;

export const sealOf = (id: string): string => `private provider ${id}`;

export const definitionOf = ({ vault }: Runtime, row: ProviderRow): PrivateProvider => ({
  id: row.id,
  name: row.name,
  url: vault.open(row.url, sealOf(row.id)),
  ...JSON.parse(row.settings),
  credential: row.credential,
  createdAt: row.created_at.toISOString(),
});

export function viewOf(runtime: Runtime, row: ProviderRow): PrivateProvider {
  const definition = definitionOf(runtime, row);
  return { ...definition, url: redactedUrl(definition.url) };
}
