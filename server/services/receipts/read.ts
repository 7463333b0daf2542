import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { type SelectQueryBuilder, sql } from "kysely";
import type { Tables } from "@/db/tables";
import { Problem } from "@/lib/errors";
import type { Slice } from "@/lib/grade/views";
import { PLAN_IDS } from "@/lib/plans";
import type { Exchange } from "@/lib/receipt/format";
import { visibleSince } from "../monitor-runs/retention";
import type { Context } from "../use-case";
import { CHUNK_ITEMS, chunkName } from "./pack";
import { type Texts, unpackTexts } from "./template";

export const noSuchReceipt = () =>
  new Problem("not-found", "There is no such receipt; it may be private, or have expired or been deleted.");

const unpack = async (packed: Uint8Array) => (await promisify(gunzip)(packed)).toString();

/** Null for a public or unlisted receipt. */
const ownerId = sql<string | null>`coalesce(
  receipts.workspace_id, (select workspace_id from monitors where monitors.id = receipts.monitor_id)
)`;

/**
 * Every read of a receipt starts here. A workspace's or its monitor's is private unless it was shared, and one that has
 * expired or left its plan's history is gone even before it is swept.
 */
export function visibleReceipt({ runtime, caller }: Context, id: string) {
  if (!/^[0-9a-f]{32}$/.test(id)) throw noSuchReceipt();
  const now = runtime.now();
  const sinceByPlan = Object.fromEntries(PLAN_IDS.map((plan) => [plan, visibleSince({ plan }, now)]));
  return runtime.db
    .selectFrom("receipts")
    .where("receipts.id", "=", id)
    .where("withheld", "=", false)
    .where((row) => row.or([row("expires_at", "is", null), row("expires_at", ">", now)]))
    .where(sql<boolean>`(${ownerId} is null or exists (
      select from workspaces where workspaces.id = ${ownerId}
        and (receipts.shared or workspaces.id = ${caller.actor?.workspaceId ?? null})
        and receipts.issued_at >= (${JSON.stringify(sinceByPlan)}::json ->> workspaces.plan)::timestamptz
    ))`);
}

export async function findReceipt(context: Context, id: string) {
  const row = await visibleReceipt(context, id)
    .leftJoin("monitors", "monitors.id", "receipts.monitor_id")
    .select(["receipts.kind", "digest", "kid", "signature", "issued_at", "expires_at", "template", "shared"])
    .select(["monitor_id", "monitors.name", "label", ownerId.as("workspace_id")])
    .executeTakeFirstOrThrow(noSuchReceipt);
  const isOwn = row.workspace_id === context.caller.actor?.workspaceId;
  return {
    kind: row.kind,
    digest: row.digest,
    signature: { kid: row.kid, value: row.signature },
    issuedAt: row.issued_at.toISOString(),
    expiresAt: row.expires_at?.toISOString() ?? null,
    hasParts: row.template === null,
    visibility: row.workspace_id === null ? "public" : row.shared ? "shared" : "private",
    own: isOwn,
    label: row.label,
    monitor: isOwn && row.monitor_id && row.name ? { id: row.monitor_id, name: row.name } : null,
  } as const;
}

const templateText = sql<string | null>`(
  select content from receipt_templates where monitor_id = receipts.monitor_id and number = receipts.template
)`.as("template");

/** All that a receipt's text is made of, but its bodies. */
export const selectStored = (receipts: SelectQueryBuilder<Tables, "receipts", object>) =>
  receipts.select(["digest", "kid", "signature", "body", "evidence", templateText]);

export const readStoredReceipt = (context: Context, id: string) =>
  selectStored(visibleReceipt(context, id)).executeTakeFirstOrThrow(noSuchReceipt);

export type StoredReceipt = Awaited<ReturnType<typeof readStoredReceipt>>;

export const evidenceTextOf = async ({ body, evidence, template }: StoredReceipt): Promise<string> =>
  evidence ? unpack(evidence) : unpackTexts(body, template ?? "").evidenceText;

export async function readTexts(context: Context, id: string): Promise<Texts> {
  const stored = await readStoredReceipt(context, id);
  if (stored.template !== null) return unpackTexts(stored.body, stored.template);
  return { bodyText: await unpack(stored.body), evidenceText: await evidenceTextOf(stored) };
}

/** The body of a large receipt is not fetched. */
export async function readExchanges(context: Context, id: string): Promise<Exchange[]> {
  const { evidence } = await visibleReceipt(context, id).select("evidence").executeTakeFirstOrThrow(noSuchReceipt);
  return JSON.parse(evidence ? await unpack(evidence) : (await readTexts(context, id)).evidenceText);
}

/** As it is stored: gzip. */
export async function readPart(context: Context, id: string, name: string): Promise<Uint8Array> {
  const { content } = await visibleReceipt(context, id)
    .innerJoin("receipt_parts", "receipt_id", "receipts.id")
    .select("content")
    .where("name", "=", name)
    .executeTakeFirstOrThrow(noSuchReceipt);
  return content;
}

export const readText = async (context: Context, id: string, name: string): Promise<string> =>
  unpack(await readPart(context, id, name));

export const readJson = async <Value>(context: Context, id: string, name: string): Promise<Value> =>
  JSON.parse(await readText(context, id, name));

/** Reads only the chunks that the slice touches, one at a time, so that other requests are served in between. */
export async function readList<Item>(
  context: Context,
  id: string,
  list: string,
  { offset, limit, total }: { offset: number; limit: number; total: number },
): Promise<Slice<Item>> {
  const end = Math.min(offset + limit, total);
  const items: Item[] = [];
  for (let start = offset - (offset % CHUNK_ITEMS); start < end; start += CHUNK_ITEMS) {
    const chunk = await readJson<Item[]>(context, id, chunkName(list, start));
    items.push(...chunk.slice(Math.max(offset - start, 0), end - start));
  }
  return { items, total };
}
