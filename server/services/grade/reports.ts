import type { Database } from "@/db/client";
import type { Letter } from "@/lib/grade/rubric";
import type { ReportView } from "@/lib/grade/views";
import { findReceipt, readJson, readText } from "../receipts/read";
import type { Context } from "../use-case";
import { GRADE_PARTS, type Opening, OWN_ORIGIN } from "./grade-parts";

const TREND_LENGTH = 30;

/** Empty for an unlisted report. It never looks past the given receipt, so a report never changes. */
async function placeInHistory(db: Database, receiptId: string): Promise<Pick<ReportView, "host" | "trend">> {
  const own = await db
    .selectFrom("host_grades")
    .select(["host", "rubric", "position"])
    .where("receipt_id", "=", receiptId)
    .executeTakeFirst();
  if (!own) return { host: null, trend: [] };
  const rows = await db
    .selectFrom("host_grades")
    .innerJoin("receipts", "receipts.id", "receipt_id")
    .select(["receipt_id as receiptId", "issued_at", "grade", "score"])
    .where("host", "=", own.host)
    .where("rubric", "=", own.rubric)
    .where("position", "<=", own.position)
    .where("grade", "is not", null)
    .$narrowType<{ grade: Letter; score: number }>()
    .orderBy("position", "desc")
    .limit(TREND_LENGTH)
    .execute();
  return {
    host: own.host,
    trend: rows.reverse().map(({ issued_at, ...row }) => ({ ...row, issuedAt: issued_at.toISOString() })),
  };
}

export const readOpening = (context: Context, receiptId: string) =>
  readJson<Opening>(context, receiptId, GRADE_PARTS.opening);

export async function readReport(context: Context, receiptId: string): Promise<ReportView> {
  const { issuedAt, expiresAt } = await findReceipt(context, receiptId);
  const [opening, place] = await Promise.all([
    readOpening(context, receiptId),
    placeInHistory(context.runtime.db, receiptId),
  ]);
  return { receiptId, issuedAt, expiresAt, ...opening, ...place };
}

export const readMarkdown = async (context: Context, receiptId: string): Promise<string> =>
  (await readText(context, receiptId, GRADE_PARTS.markdown)).replaceAll(OWN_ORIGIN, context.runtime.settings.url);
