import { type Selectable, sql } from "kysely";
import { z } from "zod";
import type { Database } from "@/db/client";
import type { Tables } from "@/db/tables";
import { Problem } from "@/lib/errors";
import { isUuid } from "../monitors/fields";

export type CredentialRow = Selectable<Tables["credentials"]>;

/** What is no secret, and so can be read back. */
const settingsSchema = z.object({
  header: z.string().optional(),
  tokenUrl: z.string().optional(),
  clientId: z.string().optional(),
  scope: z.string().optional(),
  audience: z.string().optional(),
  clientAuthentication: z.enum(["basic", "body"]).optional(),
});

export type CredentialSettings = z.output<typeof settingsSchema>;

export const settingsOf = ({ settings }: Pick<CredentialRow, "settings">): CredentialSettings => JSON.parse(settings);

/** A secret is sealed to where it may go, so it does not open once any of that is changed in its row. */
export const sealOf = ({ id, origin, settings }: Pick<CredentialRow, "id" | "origin" | "settings">): string =>
  `credential ${id} ${origin} ${settings}`;

export const credentialSchema = z.object({
  id: z.string(),
  name: z.string(),
  type: z.enum(["header", "bearer", "oauth", "secret"]),
  origin: z.string(),
  ...settingsSchema.shape,
  monitors: z.number().describe("How many monitors use it."),
  updatedAt: z.string(),
});

export type CredentialView = z.output<typeof credentialSchema>;

/** A suite monitor's input lists the secrets that it reads. */
const USES = sql<boolean>`monitors.workspace_id = credentials.workspace_id and case when credentials.type = 'secret'
  then monitors.kind = 'suite' and strpos(monitors.input, '"env.' || credentials.name || '"') > 0
  else monitors.credential = credentials.name end`;

const USERS = sql<number>`(select count(*)::int from monitors where ${USES})`;

export const credentialsOf = (db: Database, workspaceId: string) =>
  db.selectFrom("credentials").selectAll().select(USERS.as("monitors")).where("workspace_id", "=", workspaceId);

export function viewOf(row: CredentialRow & { monitors: number }): CredentialView {
  const { id, name, type, origin, monitors } = row;
  return { id, name, type, origin, ...settingsOf(row), monitors, updatedAt: row.updated_at.toISOString() };
}

const noSuchCredential = () => new Problem("not-found", "This workspace has no such credential.");

export async function findCredential(db: Database, workspaceId: string, id: string) {
  if (!isUuid(id)) throw noSuchCredential();
  return credentialsOf(db, workspaceId).where("id", "=", id).executeTakeFirstOrThrow(noSuchCredential);
}

export const findCredentialNamed = (db: Database, workspaceId: string, name: string) =>
  credentialsOf(db, workspaceId).where("name", "=", name).executeTakeFirstOrThrow(noSuchCredential);

const NAMED = 3;

/** `consequence` ends the sentence. */
export async function refuseInUse(
  db: Database,
  { id, name, workspace_id, monitors }: CredentialRow & { monitors: number },
  consequence: string,
): Promise<void> {
  const providers = await db
    .selectFrom("private_providers")
    .select("name")
    .where("workspace_id", "=", workspace_id)
    .where("credential", "=", name)
    .orderBy("name")
    .execute();
  const count = monitors + providers.length;
  if (count === 0) return;
  const some = await db
    .selectFrom("monitors")
    .innerJoin("credentials", (join) => join.on(USES))
    .select("monitors.name")
    .where("credentials.id", "=", id)
    .orderBy("monitors.name")
    .limit(NAMED)
    .execute();
  const users = [
    ...some.map((monitor) => `"${monitor.name}"`),
    ...providers.map((provider) => `the private provider "${provider.name}"`),
  ].slice(0, NAMED);
  const more = count > users.length ? ` and ${count - users.length} more` : "";
  throw new Problem("conflict", `The credential "${name}" is used by ${users.join(", ")}${more}, so ${consequence}.`);
}
