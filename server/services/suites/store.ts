import { sql } from "kysely";
import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import { formatNumber } from "@/lib/format";
import { HOSTED, type StoredSuite, type SuiteOutline } from "@/lib/suite/stored";
import { pinOf } from "../../core/suite/parse";
import type { Runtime } from "../../runtime/runtime";
import { plainLine } from "../receipts/workspace";
import { admitWorkspace } from "./admit";
import { suiteDigest } from "./fields";

export interface CheckedSuite {
  digest: string;
  content: Uint8Array;
  outline: SuiteOutline;
}

const noSuchSuite = () => new Problem("not-found", "This workspace has stored no suite with that digest.");

export const suitesOf = (db: Database, workspaceId: string) =>
  db.selectFrom("suites").select(["digest", "outline", "created_at"]).where("workspace_id", "=", workspaceId);

export const viewOf = (row: { digest: string; outline: string; created_at: Date }): StoredSuite => ({
  digest: row.digest,
  ...JSON.parse(row.outline),
  storedAt: row.created_at.toISOString(),
});

/** `digest` may be any text, so that a mistyped one is "not found" like any other. */
export const findSuite = (db: Database, workspaceId: string, digest: string) =>
  suitesOf(db, workspaceId)
    .select("content")
    .where("digest", "=", suiteDigest.safeParse(digest).data ?? "")
    .executeTakeFirstOrThrow(noSuchSuite);

export const suiteBytes = async (db: Database, workspaceId: string, digest: string): Promise<Uint8Array> =>
  (await findSuite(db, workspaceId, digest)).content;

export async function outlinesOf(db: Database, workspaceId: string): Promise<Map<string, () => SuiteOutline>> {
  const rows = await suitesOf(db, workspaceId).execute();
  return new Map(rows.map(({ digest, outline }) => [digest, () => JSON.parse(outline)]));
}

/** A monitor's input is JSON whose first field is the one that names its kind. */
export const monitorsRunning = (db: Database, workspaceId: string, digest: string) =>
  db
    .selectFrom("monitors")
    .select(["id", "name"])
    .where("workspace_id", "=", workspaceId)
    .where(sql<boolean>`input ^@ ${`{"suite":"${digest}"`}`)
    .orderBy("name");

/** Reads files in a job process, one at a time. It comes before any lock is taken. */
export async function checkSuites(runtime: Runtime, workspaceId: string, texts: string[]): Promise<CheckedSuite[]> {
  if (texts.length > 0) await admitWorkspace(runtime, workspaceId, "store");
  const checked: CheckedSuite[] = [];
  for (const content of texts.map((text) => Buffer.from(text))) {
    const outline = await runtime.jobs.run("outlineSuite", { bytes: content });
    checked.push({ digest: pinOf(content), content, outline });
  }
  return checked;
}

/** Under the workspace's lock. One that is stored already stays as it is. */
export async function storeSuites(transaction: Database, workspaceId: string, suites: CheckedSuite[], now: Date) {
  if (suites.length === 0) return;
  const rows = suites.map(({ digest, content, outline }) => ({
    workspace_id: workspaceId,
    digest,
    name: plainLine(outline.name, 200),
    content,
    outline: JSON.stringify(outline),
    created_at: now,
  }));
  await transaction
    .insertInto("suites")
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  if (await suitesOf(transaction, workspaceId).offset(HOSTED.suites).limit(1).executeTakeFirst())
    throw new Problem("over-quota", `A workspace may store ${formatNumber(HOSTED.suites)} suites; delete one first.`);
}
