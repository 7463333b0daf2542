import { sql } from "kysely";
import { z } from "zod";
import { Problem } from "@/lib/errors";
import { receiptPath } from "@/lib/grade/views";
import { listedReceiptSchema, VERDICTS } from "@/lib/receipt/listing";
import { visibleSince } from "../monitor-runs/retention";
import { PAGING, pageOf, toPage } from "../paging";
import { defineUseCase } from "../use-case";

export const RECEIPT_CURSOR = /^(\d{1,14})_([0-9a-f]{32})$/;

function after(cursor: string) {
  const [, time, id] = RECEIPT_CURSOR.exec(cursor) ?? [];
  if (!id) throw new Problem("bad-input", "The cursor is not one that this list gave.");
  return sql<boolean>`(issued_at, id) < (${new Date(Number(time))}, ${id})`;
}

const filter = z
  .string()
  .max(300)
  .regex(/^\P{Cc}*$/u, "no control characters")
  .optional();

export const listReceipts = defineUseCase({
  name: "listReceipts",
  description:
    "Lists the receipts of what the workspace asked to have verified, newest first. A monitor lists its own.",
  effect: "reads",
  access: "workspace",
  route: "GET /receipts",
  input: z.object({
    kind: filter.describe("Only those of this kind of verification, such as `suite`."),
    verdict: z.enum(VERDICTS).optional().describe("Only those that came to this."),
    search: filter.describe("Only those whose label holds each of these words, or whose id starts with it."),
    subject: filter.describe("Only the runs of one thing, such as the suite with this digest."),
    ...PAGING,
  }),
  output: pageOf(listedReceiptSchema),
  async handler({ kind, verdict, search, subject, limit, cursor }, { runtime, actor: { workspaceId } }) {
    const { db, settings } = runtime;
    const own = await db
      .selectFrom("workspaces")
      .select("plan")
      .where("id", "=", workspaceId)
      .executeTakeFirstOrThrow();
    let query = db
      .selectFrom("receipts")
      .select(["id as receiptId", "kind", "label", "verdict", "subject", "issued_at", "shared"])
      .$narrowType<{ label: string; verdict: (typeof VERDICTS)[number] }>()
      .where("workspace_id", "=", workspaceId)
      .where("issued_at", ">=", visibleSince(own, runtime.now()));
    if (kind) query = query.where("kind", "=", kind);
    if (verdict) query = query.where("verdict", "=", verdict);
    if (subject) query = query.where("subject", "=", subject);
    if (cursor) query = query.where(after(cursor));
    for (const word of search?.match(/\S+/g) ?? [])
      query = query.where(sql<boolean>`(strpos(lower(label), lower(${word})) > 0 or id ^@ lower(${word}))`);
    const rows = await query
      .orderBy("issued_at", "desc")
      .orderBy("id", "desc")
      .limit(limit + 1)
      .execute();
    const items = rows.map(({ issued_at, ...row }) => ({
      ...row,
      issuedAt: issued_at.toISOString(),
      url: settings.url + receiptPath(row.receiptId),
    }));
    return toPage(items, limit, ({ issuedAt, receiptId }) => `${Date.parse(issuedAt)}_${receiptId}`);
  },
});
