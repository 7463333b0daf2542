import { Evidence } from "../../core/evidence";
import { parseAddress } from "../../core/transport/address";
import type { Transport } from "../../core/transport/types";
import { hostNameOf } from "../monitors/addresses";

export const PROOF_PATH = "/.well-known/assay-verification.txt";
const MAX_FILE_BYTES = 64 * 1024;
const FILE_TIMEOUT_MS = 8000;

export const proofText = (token: string): string => `assay-verification=${token}`;

/** Null for an IP address, which has no records. */
export function recordNameOf(host: string): string | null {
  const name = hostNameOf(host);
  return parseAddress(name) ? null : `_assay.${name}`;
}

/** `unknown` is an outage, which says nothing of who controls the host. `cause` is one sentence. */
export type Look = { state: "found" } | { state: "absent" | "unknown"; cause: string };

/** DNS consoles keep the quotes that people type, and editors add a line's end. */
const holds = (lines: string[], token: string) =>
  lines.some((line) => line.trim().replace(/^"(.*)"$/, "$1") === proofText(token));

async function lookInDns(transport: Transport, host: string, token: string): Promise<Look> {
  const name = recordNameOf(host);
  if (!name) return { state: "absent", cause: "" };
  const records = await transport.textRecords(name);
  if (!records) return { state: "unknown", cause: `DNS did not answer for ${name}.` };
  if (holds(records, token)) return { state: "found" };
  return { state: "absent", cause: `${name} has no TXT record${records.length > 0 ? " with this text" : ""}.` };
}

async function lookInFile(transport: Transport, host: string, token: string): Promise<Look> {
  const origin = `${await transport.schemeFor(host)}://${host}`;
  const url = origin + PROOF_PATH;
  const evidence = new Evidence();
  const exchange = await transport.open({ evidence, signal: AbortSignal.timeout(FILE_TIMEOUT_MS) })({
    id: "proof",
    url,
    maxBytes: MAX_FILE_BYTES,
    mayFollow: (location) => location.origin === new URL(origin).origin,
  });
  const { response, failure } = exchange;
  if (!response) return { state: failure?.code === "refused" ? "absent" : "unknown", cause: failure?.message ?? "" };
  const { status } = response;
  if (status === 200) {
    if (holds(evidence.text(exchange).split(/[\r\n]/), token)) return { state: "found" };
    return { state: "absent", cause: `${url} has no line with this text.` };
  }
  if (status >= 300 && status < 400)
    return { state: "absent", cause: `${url} redirects to another origin, which proves nothing of this one.` };
  return { state: status >= 500 || status === 429 ? "unknown" : "absent", cause: `${url} answered ${status}.` };
}

export async function lookForProof(transport: Transport, host: string, token: string) {
  const [dns, file] = await Promise.all([lookInDns(transport, host, token), lookInFile(transport, host, token)]);
  return { dns, file };
}
