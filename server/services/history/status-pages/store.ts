import type { z } from "zod";
import type { Database } from "@/db/client";
import { Problem } from "@/lib/errors";
import { MAX_STATUS_PAGES, type StatusPage, type statusPageFields } from "@/lib/history/status-page";
import type { Runtime } from "../../../runtime/runtime";
import { isUuid } from "../../monitors/fields";

/** Names that a visitor could take for this server's own. */
const RESERVED = new Set([
  "admin",
  "api",
  "app",
  "assay",
  "dashboard",
  "docs",
  "health",
  "help",
  "new",
  "official",
  "security",
  "sign-in",
  "status",
  "support",
  "www",
]);

export const noSuchPage = () => new Problem("not-found", "This workspace has no such status page.");

export async function readPages({ db, settings }: Runtime, workspaceId: string): Promise<StatusPage[]> {
  const pages = await db
    .selectFrom("status_pages")
    .select(["id", "slug", "title", "description", "published"])
    .where("workspace_id", "=", workspaceId)
    .orderBy("slug")
    .execute();
  const shown = await db
    .selectFrom("status_page_monitors")
    .innerJoin("status_pages", "status_pages.id", "page_id")
    .select(["page_id", "monitor_id", "name"])
    .where("workspace_id", "=", workspaceId)
    .orderBy("position")
    .execute();
  return pages.map((page) => ({
    ...page,
    url: `${settings.url}/status/${page.slug}`,
    monitors: shown
      .filter((row) => row.page_id === page.id)
      .map((row) => ({ monitorId: row.monitor_id, name: row.name })),
  }));
}

type Fields = z.output<typeof statusPageFields>;
type Row = Omit<Fields, "monitors">;

async function insertPage(db: Database, workspaceId: string, row: Row): Promise<string> {
  // Requests that arrive together take turns, so each counts the pages of those before.
  await db.selectFrom("workspaces").select("id").where("id", "=", workspaceId).forNoKeyUpdate().execute();
  const existing = await db.selectFrom("status_pages").select("id").where("workspace_id", "=", workspaceId).execute();
  if (existing.length >= MAX_STATUS_PAGES)
    throw new Problem("over-quota", `A workspace may have ${MAX_STATUS_PAGES} status pages; delete one first.`);
  const insert = db.insertInto("status_pages").values({ ...row, workspace_id: workspaceId });
  return (await insert.returning("id").executeTakeFirstOrThrow()).id;
}

async function updatePage(db: Database, workspaceId: string, pageId: string, row: Row): Promise<string> {
  const update = db
    .updateTable("status_pages")
    .set(row)
    .where("id", "=", pageId)
    .where("workspace_id", "=", workspaceId);
  const page = isUuid(pageId) && (await update.returning("id").executeTakeFirst());
  if (!page) throw noSuchPage();
  await db.deleteFrom("status_page_monitors").where("page_id", "=", page.id).execute();
  return page.id;
}

async function showMonitors(db: Database, workspaceId: string, pageId: string, monitors: Fields["monitors"]) {
  const owned = await db
    .selectFrom("monitors")
    .select("id")
    .where("workspace_id", "=", workspaceId)
    .where(
      "id",
      "in",
      monitors.map(({ monitorId }) => monitorId),
    )
    .forKeyShare()
    .execute();
  const missing = monitors.find(({ monitorId }) => !owned.some(({ id }) => id === monitorId));
  if (missing)
    throw new Problem("not-found", `This workspace has no monitor ${missing.monitorId} to show as "${missing.name}".`);
  await db
    .insertInto("status_page_monitors")
    .values(
      monitors.map(({ monitorId, name }, position) => ({ page_id: pageId, monitor_id: monitorId, name, position })),
    )
    .execute();
}

/** Replaces the page of `pageId`, or makes a new one. */
export async function writePage(runtime: Runtime, workspaceId: string, { monitors, ...row }: Fields, pageId?: string) {
  if (RESERVED.has(row.slug))
    throw new Problem("bad-input", `The address /status/${row.slug} is reserved; choose another.`);
  const id = await runtime.db
    .transaction()
    .execute(async (db) => {
      const id = await (pageId === undefined
        ? insertPage(db, workspaceId, row)
        : updatePage(db, workspaceId, pageId, row));
      await showMonitors(db, workspaceId, id, monitors);
      return id;
    })
    .catch((error: { constraint?: string }) => {
      if (error.constraint !== "status_pages_slug") throw error;
      throw new Problem("conflict", `The address /status/${row.slug} is taken; choose another.`);
    });
  const page = (await readPages(runtime, workspaceId)).find((each) => each.id === id);
  if (!page) throw noSuchPage();
  return page;
}
