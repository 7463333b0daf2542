import { gzipSync } from "node:zlib";
import type { ReceiptView } from "@/lib/grade/views";
import type { Digest, Exchange } from "@/lib/receipt/format";
import type { Draft, Stamp } from "../../core/attest";
import { digestOf } from "../../core/evidence";
import type { Run } from "../../core/kind";
import type { Texts } from "./template";

export interface Part {
  name: string;
  content: Uint8Array;
}

/** A receipt as its rows will hold it, all gzip, so that the server has only to sign and insert it. */
export interface PackedReceipt {
  kind: string;
  digest: Digest;
  issuedAt: string;
  body: Uint8Array;
  evidence: Uint8Array;
  bodies: { digest: Digest; size: number; content: Uint8Array }[];
  parts: Part[];
}

export const FACTS_PART = "facts";
export type ReceiptFacts = Omit<
  ReceiptView,
  "receiptId" | "digest" | "signature" | "expiresAt" | "visibility" | "own" | "label" | "monitor"
>;

/** Stored lists are cut at multiples of this, so it can never change. */
export const CHUNK_ITEMS = 500;

export const chunkName = (list: string, start: number): string => `${list}@${start}`;

export const textPart = (name: string, text: string): Part => ({ name, content: gzipSync(text) });

export const jsonPart = (name: string, value: unknown): Part => textPart(name, JSON.stringify(value));

export const listParts = (list: string, items: unknown[]): Part[] =>
  Array.from({ length: Math.ceil(items.length / CHUNK_ITEMS) }, (_, index) => index * CHUNK_ITEMS).map((start) =>
    jsonPart(chunkName(list, start), items.slice(start, start + CHUNK_ITEMS)),
  );

const lineOf = ({ id, request, response, failure, ms }: Exchange): ReceiptFacts["exchanges"][number] => ({
  id,
  method: request.method,
  url: request.url,
  status: response?.status ?? null,
  failure: failure?.message ?? null,
  ms,
});

export const factsOf = (
  body: Omit<ReceiptFacts, "bytes" | "exchanges">,
  exchanges: Exchange[],
  { bodyText, evidenceText }: Texts,
  bodies: { size: number }[],
): ReceiptFacts => ({
  ...body,
  bytes: bodies.reduce((sum, { size }) => sum + 4 * Math.ceil(size / 3), bodyText.length + evidenceText.length),
  exchanges: exchanges.map(lineOf),
});

export function packReceipt(
  { kind, judge, input, evidence }: Run & { kind: string; judge: string },
  stamp: Stamp,
  { digest, bodyText, evidenceText, bodies: recorded }: Draft,
  parts: Part[],
): PackedReceipt {
  const bodies = [...recorded].map(([digest, body]) => ({ digest, size: body.length, content: gzipSync(body) }));
  const body = { ...stamp, kind, judge, input: input as ReceiptFacts["input"], evidenceDigest: digestOf(evidenceText) };
  const facts = factsOf(body, evidence.exchanges, { bodyText, evidenceText }, bodies);
  return {
    kind,
    digest,
    issuedAt: stamp.issuedAt,
    body: gzipSync(bodyText),
    evidence: gzipSync(evidenceText),
    bodies,
    parts: [jsonPart(FACTS_PART, facts), ...parts],
  };
}
