import { createReadStream } from "node:fs";
import { text } from "node:stream/consumers";
import { Problem } from "@/lib/errors";
import { parseJson } from "@/lib/json";
import { type KeySet, receiptId } from "@/lib/receipt/format";
import { type Fact, readKeySet } from "@/lib/receipt/verify";
import { Evidence } from "@/server/core/evidence";
import { verifyHistory } from "@/server/core/history-chain/verify";
import { withLazySend } from "@/server/core/lazy-send";
import { rejudge } from "@/server/core/rejudge";
import { markdownText, plain } from "@/server/core/render/escape";
import { isUrl, namedOrigins } from "./documents";
import { describeFileError } from "./file-error";
import { emit, type OutputOptions } from "./output";

interface RejudgeOptions extends OutputOptions {
  keys?: string;
  allowUnsigned?: boolean;
}

interface Checked {
  title: string;
  /** What the JSON form says besides the facts. */
  about: object;
  facts: { signature: Fact } & Record<string, Fact>;
  isSigned: boolean;
}

const MAX_DOWNLOAD_BYTES = 256 * 2 ** 20;
const DOWNLOAD_TIMEOUT_MS = 60_000;
const WAIVED: Fact = { holds: true, detail: "Waived: this is a local receipt, which proves nothing of who made it." };
const HISTORY_START = /^\s*\{\s*"format":\s*"assay-history\//;
const START_LENGTH = 64;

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

async function* read(argument: string): AsyncGenerator<string> {
  const source = isUrl(argument)
    ? [await download(argument)]
    : argument === "-"
      ? process.stdin
      : createReadStream(argument);
  const decoder = new TextDecoder();
  try {
    for await (const chunk of source) yield decoder.decode(chunk, { stream: true });
  } catch (error) {
    throw new Problem("bad-input", `Cannot read ${argument}: ${describeFileError(error)}.`);
  }
}

/** Looks at the start of a text without using it up. */
async function peek(chunks: AsyncGenerator<string>): Promise<{ start: string; whole: AsyncIterable<string> }> {
  let start = "";
  while (start.length < START_LENGTH) {
    const { value, done } = await chunks.next();
    if (done) break;
    start += value;
  }
  async function* whole() {
    yield start;
    yield* chunks;
  }
  return { start, whole: whole() };
}

async function jsonOf(chunks: AsyncIterable<string>, argument: string): Promise<unknown> {
  const value = parseJson(await text(chunks));
  if (value === undefined)
    throw new Problem("bad-input", `${argument === "-" ? "Standard input" : argument} is not JSON.`);
  return value;
}

async function checkReceipt(value: unknown, keys: KeySet | undefined, allowUnsigned = false): Promise<Checked> {
  const { receipt, digests, signature, replay } = await rejudge(value, keys);
  const id = receiptId(receipt.digest);
  const isSigned = receipt.signature !== null;
  const facts = { digests, signature: allowUnsigned && !isSigned ? WAIVED : signature, replay };
  return { title: `Receipt ${id}`, about: { id }, facts, isSigned };
}

/** `readline` would read far ahead of a slow reader, and a history can be larger than memory. */
async function* linesOf(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let open = "";
  for await (const chunk of chunks) {
    const lines = chunk.split("\n");
    lines[0] = open + lines[0];
    open = lines.pop() ?? "";
    yield* lines;
  }
  yield open;
}

async function checkHistory(chunks: AsyncIterable<string>, keys: KeySet | undefined): Promise<Checked> {
  const { statement, facts } = await verifyHistory(linesOf(chunks), keys);
  const { monitorId, name, runs, hidden } = statement;
  const title = `The history of ${name} (${runs} run${runs === 1 ? "" : "s"})`;
  return { title, about: { monitorId, name, runs, hidden }, facts, isSigned: true };
}

const wordFor = ({ holds }: Fact) => (holds === null ? "cannot tell" : holds ? "yes" : "NO");

export async function rejudgeCommand(argument: string, options: RejudgeOptions): Promise<number> {
  const { start, whole } = await peek(read(argument));
  const keys = options.keys === undefined ? undefined : readKeySet(await jsonOf(read(options.keys), options.keys));
  const { title, about, facts, isSigned } = HISTORY_START.test(start)
    ? await checkHistory(whole, keys)
    : await checkReceipt(await jsonOf(whole, argument), keys, options.allowUnsigned);
  const held = Object.values(facts).map(({ holds }) => holds);
  const verified = held.includes(false) ? false : held.includes(null) ? null : true;

  const verdict = verified === null ? "could not be fully checked" : verified ? "holds" : "DOES NOT HOLD";
  const hint =
    facts.signature.holds === null
      ? [isSigned ? "Give the issuer's keys with --keys." : "Accept a local receipt with --allow-unsigned."]
      : [];
  const rows = Object.entries(facts);
  const texts = {
    json: () => JSON.stringify({ ...about, verified, ...facts }),
    md: () =>
      [
        `# ${markdownText(title)} ${verdict}`,
        rows.map(([name, fact]) => `- ${name}: **${wordFor(fact)}**. ${markdownText(fact.detail)}`).join("\n"),
        ...hint,
      ].join("\n\n"),
    text: () =>
      [
        `${plain(title)} ${verdict}.`,
        ...rows.map(([name, fact]) => `  ${name.padEnd(10)}${wordFor(fact).padEnd(13)}${plain(fact.detail)}`),
        ...hint,
      ].join("\n"),
  };
  await emit(texts[options.format](), options);
  return verified === null ? 3 : verified ? 0 : 1;
}
