import type { Selectable } from "kysely";
import { z } from "zod";
import type { Database } from "@/db/client";
import type { Tables } from "@/db/tables";
import { MARKER_CAVEAT } from "@/lib/effect/result";
import { Problem } from "@/lib/errors";
import { isUuid, label } from "../monitors/fields";

export type ContractRow = Selectable<Tables["effect_contracts"]>;

export const keyText = label(255);

export const contractSchema = z.object({
  id: z.string(),
  marker: z.string().describe("The text to put in the write."),
  connection_id: z.string(),
  repository: z.string().nullable(),
  correlation_key: z.string(),
  expected: z.record(z.string(), z.unknown()),
  target: z.string().describe("The list that is read."),
  createdAt: z.string(),
});

export const contractView = (row: ContractRow): z.output<typeof contractSchema> => ({
  id: row.id,
  marker: row.marker,
  connection_id: row.connection_id,
  repository: row.repository,
  correlation_key: row.correlation_key,
  expected: JSON.parse(row.expected),
  target: row.target,
  createdAt: row.created_at.toISOString(),
});

export const instructionFor = (place: string): string =>
  `Put the marker, unchanged, in ${place}, and write once. If the reply is lost, or you may have written under this correlation_key before, verify instead of writing. ${MARKER_CAVEAT}`;

export const contractsOf = (db: Database, workspaceId: string) =>
  db.selectFrom("effect_contracts").selectAll().where("workspace_id", "=", workspaceId);

const noSuchContract = () => new Problem("not-found", "This workspace has no such contract.");

export async function findContract(db: Database, workspaceId: string, id: string): Promise<ContractRow> {
  if (!isUuid(id)) throw noSuchContract();
  return contractsOf(db, workspaceId).where("id", "=", id).executeTakeFirstOrThrow(noSuchContract);
}
