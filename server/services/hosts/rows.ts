import type { Selectable } from "kysely";
import { z } from "zod";
import type { Database } from "@/db/client";
import type { Tables } from "@/db/tables";
import { Problem } from "@/lib/errors";
import { isUuid } from "../monitors/fields";
import { PROOF_PATH, proofText, recordNameOf } from "./proof";

export type HostRow = Selectable<Tables["hosts"]>;

export const hostSchema = z.object({
  id: z.string(),
  host: z.string(),
  proof: z.object({
    text: z.string().describe("What the TXT record, or a line of the file, must be."),
    recordName: z.string().nullable().describe("Null for an IP address."),
    filePath: z.string(),
  }),
  proved: z.boolean(),
  provedBy: z.enum(["dns", "file"]).nullable(),
  checkedAt: z.string().nullable(),
  failure: z.string().nullable().describe("Why the last look found no proof. One that was proved lapses later."),
  contractUrl: z.string().nullable(),
  unlisted: z.boolean(),
});

export type HostView = z.output<typeof hostSchema>;

export const viewOf = (row: HostRow): HostView => ({
  id: row.id,
  host: row.host,
  proof: { text: proofText(row.token), recordName: recordNameOf(row.host), filePath: PROOF_PATH },
  proved: row.proved_at !== null,
  provedBy: row.proved_by,
  checkedAt: row.checked_at?.toISOString() ?? null,
  failure: row.failure,
  contractUrl: row.contract_url,
  unlisted: row.unlisted,
});

export const hostsOf = (db: Database, workspaceId: string) =>
  db.selectFrom("hosts").selectAll().where("workspace_id", "=", workspaceId);

export const noSuchHost = (): Problem => new Problem("not-found", "This workspace has no such host.");

export async function findHost(db: Database, workspaceId: string, id: string): Promise<HostRow> {
  if (!isUuid(id)) throw noSuchHost();
  return hostsOf(db, workspaceId).where("id", "=", id).executeTakeFirstOrThrow(noSuchHost);
}
