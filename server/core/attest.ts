import { bodiesNamedBy, type Digest, RECEIPT_FORMAT, type ReceiptBody, type Signature } from "@/lib/receipt/format";
import { canonicalJson } from "./canonical";
import { digestOf } from "./evidence";
import type { Run } from "./kind";

export type Stamp = Pick<ReceiptBody, "issuer" | "commit" | "issuedAt" | "previous">;

/** A receipt that lacks only its signature. The texts are the exact bytes that were digested. */
export interface Draft {
  bodyText: string;
  evidenceText: string;
  digest: Digest;
  bodies: Map<Digest, Uint8Array>;
}

export function draftReceipt(run: Run & { kind: string; judge: string }, stamp: Stamp): Draft {
  const { kind, judge, input, result, evidence } = run;
  const { exchanges } = evidence;
  const evidenceText = canonicalJson(exchanges);
  const body: ReceiptBody = { kind, judge, ...stamp, input, result, evidenceDigest: digestOf(evidenceText) };
  const bodyText = canonicalJson(body);
  const named = bodiesNamedBy(exchanges);
  return {
    bodyText,
    evidenceText,
    digest: digestOf(bodyText),
    bodies: new Map([...evidence.bodies].filter(([digest]) => named.has(digest))),
  };
}

const base64 = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString("base64");

/** The whole receipt as JSON. Its digested parts are copied in as they are, never parsed and written again. */
export function receiptText({ bodyText, evidenceText, digest, bodies }: Draft, signature: Signature | null): string {
  const recorded = [...bodies]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, body]) => `"${name}":"${base64(body)}"`);
  return (
    `{"format":"${RECEIPT_FORMAT}","body":${bodyText},"digest":"${digest}","signature":${JSON.stringify(signature)},` +
    `"evidence":${evidenceText},"bodies":{${recorded.join(",")}}}`
  );
}
