import type { Digest, Exchange, ReceiptBody, Signature } from "../receipt/format";
import type { GradeResult, Progress } from "./result";
import type { Letter } from "./rubric";

/** A stored report, cut to what its page shows at first. The rest is fetched when a reader asks for it. */
export interface ReportView {
  receiptId: string;
  issuedAt: string;
  /** The host whose public page this grade belongs to; null for an unlisted report. */
  host: string | null;
  sample: boolean;
  /** When an unlisted report is deleted. */
  expiresAt: string | null;
  /** With only the first findings of each check, and the first operations. */
  result: GradeResult;
  /** How many there are in all: findings by check id, and operations. */
  totals: { findings: Record<string, number>; operations: number };
  /** The host's grades under the same rubric, oldest first, ending with this one. */
  trend: { receiptId: string; issuedAt: string; grade: Letter; score: number }[];
}

export type RunView =
  | { state: "running"; runId: string; steps: Progress[] }
  /** `path` is the report's page. `deleteToken` goes only to the caller who made an unlisted report. */
  | { state: "done"; path: string; receiptId: string; deleteToken?: string }
  | { state: "failed"; message: string };

/** A stretch of a long list, and the length of the whole. */
export interface Slice<Item> {
  items: Item[];
  total: number;
}

/** What a receipt's page shows, without the result and the bodies that make a receipt large. */
export interface ReceiptView extends Omit<ReceiptBody<{ target: string }>, "result"> {
  receiptId: string;
  digest: Digest;
  signature: Signature;
  /** When an unlisted receipt is deleted. */
  expiresAt: string | null;
  /** A monitor's receipt is private to its workspace until it is shared. */
  visibility: "public" | "private" | "shared";
  /** It belongs to the reader's workspace. */
  own: boolean;
  /** What was verified, for a receipt that a workspace asked for. */
  label: string | null;
  /** The monitor that made it, for its own workspace alone. */
  monitor: { id: string; name: string } | null;
  /** About how large the whole receipt is as a download. */
  bytes: number;
  exchanges: { id: string; method: string; url: string; status: number | null; failure: string | null; ms: number }[];
}

export interface BodyPreview {
  /** The start of the body; null when it is not text. */
  text: string | null;
  /** The size of the whole body. */
  bytes: number;
  /** There is more than `text` shows. */
  cut: boolean;
}

export interface ExchangeView {
  exchange: Exchange;
  requestBody: BodyPreview | null;
  responseBody: BodyPreview | null;
}

export const MAX_UPLOAD_BYTES = 64 * 1024 * 1024;

/** Colons stay readable; the brackets of an IPv6 address are encoded. */
export const gradePath = (host: string): string => `/grade/${encodeURIComponent(host).replaceAll("%3A", ":")}`;

export const receiptPath = (receiptId: string): string => `/r/${receiptId}`;
