import { readFile } from "node:fs/promises";
import { Problem } from "@/lib/errors";
import { parseJson } from "@/lib/json";
import { receiptId } from "@/lib/receipt/format";
import { type Fact, readKeySet } from "@/lib/receipt/verify";
import { Evidence } from "@/server/core/evidence";
import { withLazySend } from "@/server/core/lazy-send";
import { rejudge } from "@/server/core/rejudge";
import { markdownText, plain } from "@/server/core/render/escape";
import { isUrl, namedOrigins, readStandardInput } from "./documents";
import { describeFileError } from "./file-error";
import { emit, type OutputOptions } from "./output";

interface RejudgeOptions extends OutputOptions {
  keys?: string;
  allowUnsigned?: boolean;
}

const MAX_DOWNLOAD_BYTES = 256 * 2 ** 20;
const DOWNLOAD_TIMEOUT_MS = 60_000;
const WAIVED: Fact = { holds: true, detail: "Waived: this is a local receipt, which proves nothing of who made it." };

async function download(url: string): Promise<Uint8Array> {
  const evidence = new Evidence();
  const request = { id: "download", url, maxBytes: MAX_DOWNLOAD_BYTES, timeoutMs: DOWNLOAD_TIMEOUT_MS };
  const exchange = await withLazySend({ evidence, allow: namedOrigins(url) }, (send) => send(request));
  const { response, failure } = exchange;
  if (failure) throw new Problem(failure.code === "refused" ? "refused-address" : "unreachable", failure.message);
  if (response?.truncated) throw new Problem("unreachable", `${url} did not arrive whole.`);
  if (response?.status !== 200) throw new Problem("unreachable", `${url} answered HTTP ${response?.status}.`);
  return evidence.bytes(exchange);
}

async function read(argument: string): Promise<Uint8Array> {
  if (argument === "-") return readStandardInput();
  if (isUrl(argument)) return download(argument);
  return readFile(argument).catch((error) => {
    throw new Problem("bad-input", `Cannot read ${argument}: ${describeFileError(error)}.`);
  });
}

async function readJson(argument: string): Promise<unknown> {
  const value = parseJson(new TextDecoder().decode(await read(argument)));
  if (value === undefined)
    throw new Problem("bad-input", `${argument === "-" ? "Standard input" : argument} is not JSON.`);
  return value;
}

const wordFor = ({ holds }: Fact) => (holds === null ? "cannot tell" : holds ? "yes" : "NO");

export async function rejudgeCommand(argument: string, options: RejudgeOptions): Promise<number> {
  const value = await readJson(argument);
  const keys = options.keys === undefined ? undefined : readKeySet(await readJson(options.keys));
  const { receipt, digests, signature, replay } = await rejudge(value, keys);
  const facts = { digests, signature: options.allowUnsigned && !receipt.signature ? WAIVED : signature, replay };
  const held = Object.values(facts).map(({ holds }) => holds);
  const verified = held.includes(false) ? false : held.includes(null) ? null : true;

  const id = receiptId(receipt.digest);
  const verdict = verified === null ? "could not be fully checked" : verified ? "holds" : "DOES NOT HOLD";
  const hint =
    facts.signature.holds === null
      ? [receipt.signature ? "Give the issuer's keys with --keys." : "Accept a local receipt with --allow-unsigned."]
      : [];
  const rows = Object.entries(facts);
  const texts = {
    json: () => JSON.stringify({ id, verified, ...facts }),
    md: () =>
      [
        `# Receipt ${markdownText(id)} ${verdict}`,
        rows.map(([name, fact]) => `- ${name}: **${wordFor(fact)}**. ${markdownText(fact.detail)}`).join("\n"),
        ...hint,
      ].join("\n\n"),
    text: () =>
      [
        `Receipt ${plain(id)} ${verdict}.`,
        ...rows.map(([name, fact]) => `  ${name.padEnd(10)}${wordFor(fact).padEnd(13)}${plain(fact.detail)}`),
        ...hint,
      ].join("\n"),
  };
  await emit(texts[options.format](), options);
  return verified === null ? 3 : verified ? 0 : 1;
}
